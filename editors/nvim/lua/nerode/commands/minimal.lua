local split = require("nerode.split")

---@type nerode.Command
return {
  lsp_command = "nerode.showMinimal",
  run = function(subject)
    split.live(subject, split.MINIMAL)
  end,
}
