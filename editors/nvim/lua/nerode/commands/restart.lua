local STOP_TIMEOUT_MS = 3000

---@param force boolean
local function stop(force)
  for _, client in ipairs(vim.lsp.get_clients({ name = "nerode" })) do
    client:stop(force)
  end
  vim.wait(STOP_TIMEOUT_MS, function()
    return #vim.lsp.get_clients({ name = "nerode" }) == 0
  end, 10)
end

---@type nerode.Command
return {
  run = function()
    stop(false)
    stop(true)
    for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
      if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == "nerode" then
        vim.api.nvim_exec_autocmds("FileType", { group = "nvim.lsp.enable", buffer = buffer })
      end
    end
  end,
}
