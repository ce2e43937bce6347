-- Neovim's plugin managers install whole repositories, and the plugin is in editors/nvim.
local repository = vim.fs.dirname(vim.fs.dirname(debug.getinfo(1, "S").source:sub(2)))
local plugin = vim.fs.joinpath(vim.fs.abspath(repository), "editors", "nvim")

vim.opt.runtimepath:prepend(plugin)
dofile(vim.fs.joinpath(plugin, "plugin", "nerode.lua"))
