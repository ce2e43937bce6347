local split = require("nerode.split")

---@param window integer
local function compare(window)
  vim.api.nvim_win_call(window, vim.cmd.diffthis)
  vim.wo[window].foldenable = false
end

---@type nerode.Command
return {
  run = function(subject)
    split.live(subject, split.WRITTEN, function(written)
      split.live(subject, split.MINIMAL, function(minimal)
        vim.api.nvim_win_set_config(written, { split = "above", win = minimal })
        compare(written)
        compare(minimal)
        vim.cmd.wincmd("=")
      end)
    end)
  end,
}
