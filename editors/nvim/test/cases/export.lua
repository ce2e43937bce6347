local T = require("harness")

local function minimize(format)
  local target = vim.api.nvim_buf_get_name(0) .. "::Client"
  return vim.system({ T.server, "minimize", target, "--format", format }):wait().stdout
end

T.test("every export is what the command line writes", function()
  T.open()
  T.go_to("Client {")
  local formats = T.wait("the formats", function()
    local candidates = vim.fn.getcompletion("Nerode export ", "cmdline")
    return #candidates > 0 and candidates
  end)
  T.equal(
    vim.fn.sort(formats),
    { "att", "dot", "jff", "json", "mermaid", "nerode", "regex", "svg", "table", "tikz" }
  )
  for _, format in ipairs(formats) do
    local path = vim.fn.tempname()
    vim.cmd.Nerode({ "export", format, path })
    local expected = minimize(format)
    if expected == "" then
      T.message("JFLAP")
    else
      T.message(path)
      T.equal(T.read(path), expected)
    end
  end
end)

T.test("export overwrites only with a bang", function()
  T.open()
  local path = vim.fn.tempname()
  vim.fn.writefile({ "precious" }, path)
  vim.cmd("Nerode export dot " .. path)
  T.message("exists")
  T.equal(T.read(path), "precious\n")
  vim.cmd("Nerode! export dot " .. path)
  T.message("wrote")
  T.contains(T.read(path), "digraph")
end)

T.test("export with no file opens a split", function()
  T.open()
  vim.cmd("Nerode export dot")
  T.equal(vim.bo[T.split("Session.dot", "digraph")].filetype, "dot")
  vim.cmd("Nerode export png")
  T.message("there is no format png")
end)
