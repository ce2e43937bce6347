local T = require("harness")

local function health()
  vim.cmd("silent checkhealth nerode")
  return T.wait("the report", function()
    return T.has(T.text(), "Highlighting") and T.text()
  end)
end

T.test(":checkhealth finds the server", function()
  T.contains(health(), "OK nerode ")
end)

T.test("a missing server says what to do", function()
  T.use_server("/nowhere/nerode")
  T.edit()
  T.contains(T.message("cannot run /nowhere/nerode"), "server.path")
  T.contains(health(), "ERROR cannot run")
  T.use_server(T.server)
end)

T.test("a crashed server says what to do, and restarts", function()
  T.open()
  local children = vim.api.nvim_get_proc_children(vim.fn.getpid())
  T.equal(#children, 1)
  vim.uv.kill(children[1], "sigkill")
  T.message(":Nerode restart")

  vim.cmd("Nerode restart")
  T.client()
  T.replace("idle: close", "idle: clsoe")
  T.diagnostic("clsoe")
end)

T.test("restarting a running server is no crash", function()
  T.open()
  local before = T.client().id
  vim.cmd("Nerode restart")
  T.equal(T.client().id > before, true)
  T.diagnostic("retrying")
  T.equal(T.messages, {})
end)
