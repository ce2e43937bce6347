local handlers = require("nerode.commands").lsp_handlers()
local server = require("nerode.server")

---@param buffer integer
local function show_lenses(buffer)
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    return
  end
  local function refresh()
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  local group = vim.api.nvim_create_augroup("nerode.lenses." .. buffer, {})
  vim.api.nvim_create_autocmd(
    { "TextChanged", "InsertLeave", "DiagnosticChanged" },
    { group = group, buffer = buffer, callback = refresh }
  )
  refresh()
end

---@type vim.lsp.Config
return {
  cmd = server.start,
  filetypes = { "nerode" },
  -- Neovim starts no server until it has the root, which leaves time to build one.
  root_dir = function(buffer, on_dir)
    server.when_ready(function()
      if vim.api.nvim_buf_is_loaded(buffer) then
        on_dir(vim.fs.root(buffer, ".git"))
      end
    end)
  end,
  flags = { debounce_text_changes = 20 },
  init_options = { clientCommands = vim.tbl_keys(handlers) },
  commands = handlers,
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    show_lenses(buffer)
  end,
  on_exit = vim.schedule_wrap(server.report_exit),
}
