-- The definition that a command is about, and requests about it.

local notify = require("nerode.notify")

local M = {}

---@class nerode.Selector
---@field uri string
---@field name? string
---@field position? lsp.Position

---@class nerode.Subject
---@field buffer integer
---@field selector nerode.Selector

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = "nerode", bufnr = buffer })[1]
end

--- The definition at the cursor, or the one that the current split is about.
---@return nerode.Subject
function M.at_cursor()
  if vim.b.nerode_subject then
    return vim.b.nerode_subject
  end
  local buffer = vim.api.nvim_get_current_buf()
  local client = M.client(buffer)
  local at = vim.lsp.util.make_position_params(0, client and client.offset_encoding or "utf-16")
  return { buffer = buffer, selector = { uri = at.textDocument.uri, position = at.position } }
end

--- The same definition by name, since edits move a position.
---@param subject nerode.Subject
---@param name string
---@return nerode.Subject
function M.named(subject, name)
  return { buffer = subject.buffer, selector = { uri = subject.selector.uri, name = name } }
end

---@param subject nerode.Subject
---@param method string
---@param params table what to send besides the selector
---@param on_result fun(result: any)
---@param on_error? fun(message: string) by default, the message is shown
---@return fun() cancel
function M.request(subject, method, params, on_result, on_error)
  on_error = on_error or notify.error
  local client = M.client(subject.buffer)
  if not client then
    on_error("no server is attached to this buffer (:checkhealth nerode).")
    return function() end
  end
  local pending = true
  ---@diagnostic disable-next-line: param-type-mismatch
  local _, id = client:request(
    method,
    vim.tbl_extend("force", subject.selector, params),
    function(failure, result)
      if not pending then
        return
      end
      pending = false
      if failure then
        on_error(failure.message)
      else
        on_result(result)
      end
    end,
    subject.buffer
  )
  return function()
    if pending and id then
      pending = false
      client:cancel_request(id)
    end
  end
end

local CHANGES = {
  ["textDocument/didChange"] = true,
  ["textDocument/didOpen"] = true,
  ["workspace/didChangeWatchedFiles"] = true,
}

--- Asks again whenever the server hears of a change, for as long as `buffer` lives.
---@param buffer integer
---@param key string a later call with the same key replaces this one
---@param ask fun(): fun() sends a request, and returns what cancels it
function M.follow(buffer, key, ask)
  local cancel = function() end
  vim.api.nvim_create_autocmd("LspNotify", {
    group = vim.api.nvim_create_augroup("nerode.follow." .. key, {}),
    callback = function(event)
      if not vim.api.nvim_buf_is_loaded(buffer) then
        return true
      end
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == "nerode" and CHANGES[event.data.method] then
        cancel()
        cancel = ask()
      end
    end,
  })
end

return M
