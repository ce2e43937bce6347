-- `:Nerode NAME` runs the module of that name in this folder.

local notify = require("nerode.notify")
local subjects = require("nerode.subject")

local NAMES = {
  "diagram",
  "diff",
  "explain",
  "export",
  "minimal",
  "restart",
  "why",
}

---@class nerode.Command
---@field run fun(subject: nerode.Subject, arguments: string[], bang: boolean)
---@field complete? fun(arguments: string[]): string[] candidates for the last argument
---@field lsp_command? string the command of lenses and code actions that also runs it

local M = {}

---@param name string
---@return nerode.Command?
local function find(name)
  return vim.list_contains(NAMES, name) and require("nerode.commands." .. name) or nil
end

---@param words string[]
---@param bang boolean
function M.run(words, bang)
  local command = find(words[1])
  if command then
    command.run(subjects.at_cursor(), vim.list_slice(words, 2), bang)
  else
    notify.error(("there is no command %s. Try %s."):format(words[1], table.concat(NAMES, ", ")))
  end
end

---@param lead string
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  local words = vim.split(line:match("Ne%a*!?%s+(.*)") or "", "%s+")
  local command = find(words[1])
  local candidates = #words == 1 and NAMES
    or command and command.complete and command.complete(vim.list_slice(words, 2))
    or {}
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, lead)
  end, candidates)
end

---@return table<string, fun(command: lsp.Command, context: table)>
function M.lsp_handlers()
  local handlers = {}
  for _, name in ipairs(NAMES) do
    local command = assert(find(name))
    if command.lsp_command then
      handlers[command.lsp_command] = function(call, context)
        command.run({ buffer = context.bufnr, selector = call.arguments[1] }, {}, false)
      end
    end
  end
  return handlers
end

return M
