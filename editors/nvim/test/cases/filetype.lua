local T = require("harness")

T.test("highlighting needs no parser", function()
  T.edit({
    'import A as B from "lib.nerode"',
    'import M from "m.dot" with start idle, labels list',
    "dfa Machine { start first",
    "  start -> accept: [/x], 'SYN+ACK' // note",
    "  assert -> import: else",
    "}",
    "let Path = /a[/]b/i @reverse(B){2}",
    'assert Path accepts "x//y"',
  })
  for text, group in pairs({
    ["import A"] = "nerodeInclude",
    ["from"] = "nerodeInclude",
    ["lib"] = "nerodeString",
    ["with"] = "nerodeInclude",
    ["start idle"] = "nerodeOption",
    ["labels"] = "nerodeOption",
    ["dfa"] = "nerodeKeyword",
    ["Machine"] = "nerodeName",
    ["start first"] = "nerodeKeyword",
    ["start ->"] = "",
    ["accept:"] = "",
    ["assert ->"] = "",
    ["import:"] = "",
    ["x]"] = "nerodeClass",
    ["+ACK"] = "nerodeQuoted",
    ["note"] = "nerodeComment",
    ["b/i"] = "nerodeRegex",
    ["reverse"] = "nerodeFunction",
    ["{2}"] = "nerodeCount",
    ["assert Path"] = "nerodeKeyword",
    ['y"'] = "nerodeString",
  }) do
    T.go_to(text)
    T.equal(
      { text, vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), 1), "name") },
      { text, group }
    )
  end
end)

T.test("comments toggle and blocks indent", function()
  T.edit({ "" })
  vim.cmd("normal idfa M {\rstart a\r}")
  vim.cmd("normal kgcc")
  T.equal(T.text(), "dfa M {\n  // start a\n}")
end)

T.test("help opens, and its tags are current", function()
  local copy = vim.fn.tempname()
  vim.fn.mkdir(copy)
  vim.uv.fs_copyfile("editors/nvim/doc/nerode.txt", copy .. "/nerode.txt")
  vim.cmd.helptags(copy)
  T.equal(T.read("editors/nvim/doc/tags"), T.read(copy .. "/tags"))
  for _, command in ipairs(vim.fn.getcompletion("Nerode ", "cmdline")) do
    vim.cmd.help(":Nerode-" .. command)
  end
  vim.cmd.help("nerode")
  T.contains(vim.api.nvim_buf_get_name(0), "nerode.txt")
  vim.cmd.helpclose()
end)
