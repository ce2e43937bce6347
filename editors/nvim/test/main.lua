-- Runs every file in cases/ against the real server. From the top of the repository:
--
--   nvim --clean --headless -l editors/nvim/test/main.lua [PATTERN]

package.path = "editors/nvim/test/?.lua;" .. package.path
local T = require("harness")

vim.o.swapfile = false
vim.cmd("syntax enable | filetype plugin indent on")
vim.cmd.source("plugin/nerode.lua")
T.use_server(T.server)

-- Neovim's hooks for user interface plugins.
function vim.notify(message)
  table.insert(T.messages, message)
end
function vim.ui.open(path)
  table.insert(T.opened, path)
end

local passed, failed = 0, 0

function T.test(name, body)
  if not name:find(arg[1] or "") then
    return
  end
  T.messages, T.opened, vim.v.errmsg = {}, {}, ""
  local ok, failure = xpcall(function()
    body()
    T.equal(vim.v.errmsg, "")
  end, debug.traceback)
  vim.cmd("silent %bwipeout!")
  io.write(ok and "ok      " or "FAILED  ", name, "\n", ok and "" or failure .. "\n")
  io.flush()
  passed, failed = passed + (ok and 1 or 0), failed + (ok and 0 or 1)
end

for _, file in ipairs(vim.fn.glob("editors/nvim/test/cases/*.lua", false, true)) do
  dofile(file)
end
io.write(("%d passed, %d failed\n"):format(passed, failed))
vim.cmd.cquit({ count = (failed > 0 or passed == 0) and 1 or 0 })
