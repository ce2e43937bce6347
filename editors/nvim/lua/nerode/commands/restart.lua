local STOP_TIMEOUT_MS = 2000

---@type nerode.Command
return {
  run = function()
    local clients = vim.lsp.get_clients({ name = "nerode" })
    for _, client in ipairs(clients) do
      client:stop(true)
    end
    vim.wait(STOP_TIMEOUT_MS, function()
      return #vim.lsp.get_clients({ name = "nerode" }) == 0
    end)
    for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
      if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == "nerode" then
        vim.api.nvim_exec_autocmds("FileType", { group = "nvim.lsp.enable", buffer = buffer })
      end
    end
  end,
}
