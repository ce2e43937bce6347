if vim.g.loaded_nerode then
  return
end
vim.g.loaded_nerode = true

vim.filetype.add({ extension = { nerode = "nerode" } })

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("Nerode needs Neovim 0.11 or later.", vim.log.levels.ERROR)
  return
end

vim.lsp.enable("nerode")

vim.api.nvim_create_user_command("Nerode", function(command)
  require("nerode.commands").run(command.fargs, command.bang)
end, {
  desc = "Show, draw or export the minimal DFA of the definition at the cursor",
  nargs = "+",
  bang = true,
  complete = function(lead, line, cursor)
    return require("nerode.commands").complete(lead, line:sub(1, cursor))
  end,
})
