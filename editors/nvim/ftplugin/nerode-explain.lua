-- The split of `:Nerode explain`. A wrapped table would be unreadable.
vim.opt_local.wrap = false

for key, flags in pairs({ ["]]"] = "W", ["[["] = "bW" }) do
  vim.keymap.set("n", key, function()
    vim.fn.search("^── ", flags)
    vim.cmd("normal! zt")
  end, { buffer = true, desc = "Another step of the run" })
end
