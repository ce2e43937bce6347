-- Run by a Neovim that was given only the install lines: the plugin must do the rest.
package.path = "editors/nvim/test/?.lua;" .. package.path
local T = require("harness")

local BUILD_PATIENCE_MS = 45 * 60 * 1000

local ok, failure = pcall(function()
  T.edit()
  T.wait("the server to be built and to report", function()
    return #vim.diagnostic.get(0) > 0 or vim.v.errmsg ~= ""
  end, BUILD_PATIENCE_MS)
  T.equal(vim.v.errmsg, "")
  vim.cmd("Nerode minimal")
  T.split("Session.minimal", "dfa Session")
  vim.cmd.help("nerode")
end)
io.write(ok and "ok\n" or failure .. "\n")
vim.cmd.cquit({ count = ok and 0 or 1 })
