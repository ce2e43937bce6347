-- Read-only splits beside a spec.

local subjects = require("nerode.subject")

local M = {}

local notes = vim.api.nvim_create_namespace("nerode.split")

---@param buffer integer
---@param text string
local function fill(buffer, text)
  vim.api.nvim_buf_clear_namespace(buffer, notes, 0, -1)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split((text:gsub("\r?\n$", "")), "\r?\n"))
  vim.bo[buffer].modifiable = false
end

---@param buffer integer
---@param message string
local function mark_out_of_date(buffer, message)
  vim.api.nvim_buf_clear_namespace(buffer, notes, 0, -1)
  -- The reason goes last, so that the text does not jump while the user types.
  local last = vim.api.nvim_buf_line_count(buffer) - 1
  vim.api.nvim_buf_set_extmark(buffer, notes, 0, 0, { virt_text = { { "out of date", "WarningMsg" } } })
  vim.api.nvim_buf_set_extmark(buffer, notes, last, 0, { virt_lines = { {}, { { message, "WarningMsg" } } } })
end

--- Shows `text` without moving the cursor. Showing the same title again reuses its split.
---@param subject nerode.Subject
---@param title string
---@param filetype string
---@param text string
---@return integer buffer
---@return integer window
function M.show(subject, title, filetype, text)
  local name = ("nerode://%d/%s"):format(subject.buffer, title)
  ---@type integer?
  local buffer = vim.iter(vim.api.nvim_list_bufs()):find(function(other)
    return vim.api.nvim_buf_get_name(other) == name
  end)
  if not buffer then
    buffer = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_name(buffer, name)
    vim.bo[buffer].bufhidden = "wipe"
    vim.bo[buffer].undolevels = -1
    vim.b[buffer].nerode_subject = subject
    vim.keymap.set("n", "q", "<Cmd>close<CR>", { buffer = buffer, nowait = true, desc = "Close" })
  end
  fill(buffer, text)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 then
    window = vim.api.nvim_open_win(buffer, false, { split = "right", win = -1 })
    vim.bo[buffer].filetype = filetype
  end
  return buffer, window
end

---@class nerode.View
---@field suffix string follows the definition's name in the title
---@field filetype string
---@field method string a request whose result has a `name`
---@field params? table
---@field field string the part of the result to show

---@type nerode.View
M.MINIMAL = { suffix = ".minimal", filetype = "nerode", method = "nerode/minimalForm", field = "minimal" }
---@type nerode.View
M.WRITTEN = { suffix = ".written", filetype = "nerode", method = "nerode/minimalForm", field = "written" }

---@param format string
---@param filetype string
---@return nerode.View
function M.exported(format, filetype)
  return {
    suffix = "." .. format,
    filetype = filetype,
    method = "nerode/export",
    params = { format = format },
    field = "text",
  }
end

--- Shows the answer to a request, and keeps it up to date.
---@param subject nerode.Subject
---@param view nerode.View
---@param on_shown? fun(window: integer)
function M.live(subject, view, on_shown)
  subjects.request(subject, view.method, view.params or {}, function(first)
    local named = subjects.named(subject, first.name)
    local buffer, window = M.show(named, first.name .. view.suffix, view.filetype, first[view.field])
    subjects.follow(buffer, tostring(buffer), function()
      return subjects.request(named, view.method, view.params or {}, function(result)
        if vim.api.nvim_buf_is_loaded(buffer) then
          fill(buffer, result[view.field])
        end
      end, function(message)
        if vim.api.nvim_buf_is_loaded(buffer) then
          mark_out_of_date(buffer, message)
        end
      end)
    end)
    if on_shown then
      on_shown(window)
    end
  end)
end

return M
