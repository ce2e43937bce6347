local notify = require("nerode.notify")
local split = require("nerode.split")
local subjects = require("nerode.subject")

local COMPLETION_TIMEOUT_MS = 1000

---@class nerode.ExportFormat
---@field name string
---@field extension string
---@field description string

---@param subject nerode.Subject
---@param format nerode.ExportFormat
local function show(subject, format)
  local filetype = vim.filetype.match({ filename = "minimal." .. format.extension })
  split.live(subject, split.exported(format.name, filetype or "text"))
end

---@param subject nerode.Subject
---@param format nerode.ExportFormat
---@param path string
local function write(subject, format, path)
  subjects.request(subject, "nerode/export", { format = format.name }, function(result)
    local written, failure = pcall(vim.fn.writefile, vim.split(result.text, "\n"), path, "b")
    if written then
      notify.info(("wrote %s to %s"):format(result.name, path))
    else
      notify.error(tostring(failure))
    end
  end)
end

---@param subject nerode.Subject
---@param formats nerode.ExportFormat[]
local function ask(subject, formats)
  vim.ui.select(formats, {
    prompt = "Export the minimal DFA as",
    format_item = function(format)
      return ("%-8s %s"):format(format.name, format.description)
    end,
  }, function(format)
    if format then
      show(subject, format)
    end
  end)
end

---@param formats nerode.ExportFormat[]
---@return string[]
local function names(formats)
  return vim.tbl_map(function(format)
    return format.name
  end, formats)
end

---@type nerode.Command
return {
  run = function(subject, arguments, overwrite)
    local name = arguments[1]
    local path = arguments[2] and vim.fs.normalize(table.concat(arguments, " ", 2))
    subjects.request(subject, "nerode/exportFormats", {}, function(formats)
      local format = formats[vim.fn.index(names(formats), name or "") + 1]
      if not name then
        ask(subject, formats)
      elseif not format then
        notify.error(("there is no format %s. Try %s."):format(name, table.concat(names(formats), ", ")))
      elseif not path then
        show(subject, format)
      elseif vim.uv.fs_stat(path) and not overwrite then
        notify.error(path .. " exists. Use :Nerode! to overwrite it.")
      else
        write(subject, format, path)
      end
    end)
  end,

  complete = function(arguments)
    if #arguments > 1 then
      return vim.fn.getcompletion(arguments[#arguments], "file")
    end
    local candidates
    local cancel = subjects.request(subjects.at_cursor(), "nerode/exportFormats", {}, function(formats)
      candidates = names(formats)
    end, function()
      candidates = {}
    end)
    vim.wait(COMPLETION_TIMEOUT_MS, function()
      return candidates ~= nil
    end, 5)
    cancel()
    return candidates or {}
  end,
}
