local T = require("harness")

T.test("the show-minimal action opens a split and leaves the file alone", function()
  local spec = T.open()
  T.diagnostic("retrying")
  T.go_to("Client {")
  T.code_action("^Show.*minimal")
  local split = T.split("Client.minimal", "waiting -> waiting: timeout")
  T.equal(
    { vim.bo[split].modifiable, vim.bo[spec].modified, vim.api.nvim_get_current_buf() },
    { false, false, spec }
  )
end)

T.test(":Nerode minimal follows the edits", function()
  T.open()
  T.go_to("start idle")
  vim.cmd("Nerode minimal")
  local split = T.split("Client.minimal", "accept idle")

  T.replace("accept idle", "accept idle, ->")
  T.wait("the note that it is out of date", function()
    return #vim.api.nvim_buf_get_extmarks(split, -1, 0, -1, {}) > 0
  end)
  T.contains(T.text(split), "accept idle")

  T.replace("accept idle, ->", "accept idle, busy")
  T.split("Client.minimal", "accept idle, busy")
  T.equal(vim.api.nvim_buf_get_extmarks(split, -1, 0, -1, {}), {})
end)

T.test(":Nerode diff compares the two forms", function()
  T.open()
  T.go_to("Client {")
  vim.cmd("Nerode diff")
  local written = T.split("Client.written", "retrying -> waiting")
  local minimal = T.split("Client.minimal", "waiting -> waiting")
  T.equal(
    { vim.wo[vim.fn.bufwinid(written)].diff, vim.wo[vim.fn.bufwinid(minimal)].diff, vim.wo.diff },
    { true, true, false }
  )
end)

T.test("a file with no definition gets a message", function()
  T.open({ "// Nothing yet." })
  vim.cmd("Nerode minimal")
  T.message("no definition")
end)
