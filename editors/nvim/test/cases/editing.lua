local T = require("harness")

T.test("diagnostics follow the text", function()
  T.open()
  T.diagnostic("retrying")
  T.replace("idle: close", "idle: clsoe")
  local typo = T.diagnostic("clsoe")
  T.equal({ typo.lnum, typo.col, typo.severity }, { 11, 23, vim.diagnostic.severity.ERROR })

  T.go_to("clsoe")
  T.code_action("`close`")
  T.wait("the error to go", function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) == 0
  end)
  T.contains(T.text(), "idle: close")
end)

T.test("hover gives the state count", function()
  local buffer = T.open()
  T.go_to("Client {")
  vim.lsp.buf.hover()
  local window = T.wait("the hover", function()
    return vim.b[buffer].lsp_floating_preview
  end)
  T.contains(T.text(vim.api.nvim_win_get_buf(window)), "4 states (3 live, 1 dead)")
end)

T.test("the minimize action replaces the definition", function()
  T.open()
  T.diagnostic("retrying")
  T.go_to("Client {")
  vim.lsp.buf.code_action({ apply = true, context = { only = { "refactor.rewrite.minimize" } } })
  T.wait("a machine with nothing to minimize", function()
    return not T.has(T.text(), "retrying") and #vim.diagnostic.get(0) == 0
  end)
  T.contains(T.text(), "waiting -> waiting: timeout")
  T.contains(T.text(), "// A client that waits")
end)

T.test("hints and lenses are on", function()
  local buffer = T.open()
  T.wait("a hint", function()
    return #vim.lsp.inlay_hint.get({ bufnr = buffer }) > 0
  end)
  T.wait("a lens", function()
    return #vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = buffer } or buffer) > 0
  end)
end)

T.test("rename reaches every use", function()
  T.open()
  T.go_to("idle")
  vim.lsp.buf.rename("resting")
  T.wait("the new name", function()
    return not T.has(T.text(), "idle")
  end)
  T.contains(T.text(), "resting -> waiting: connect")
end)

T.test("formatting", function()
  T.open({ 'let  A="a"|"b"' })
  vim.lsp.buf.format({ timeout_ms = 60000 })
  T.equal(T.text(), 'let A = "a" | "b"')
end)
