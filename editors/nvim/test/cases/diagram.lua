local T = require("harness")

local function picture()
  return T.wait("the viewer to open", function()
    return T.opened[1]
  end)
end

T.test(":Nerode diagram draws, and redraws on edits", function()
  T.open()
  T.go_to("Client {")
  vim.cmd("Nerode diagram")
  local path = picture()
  T.contains(T.read(path), ">waiting</text>")
  T.equal(T.has(T.read(path), "retrying"), false)

  T.replace("accept idle", "accept idle, retrying")
  T.wait("the new picture", function()
    return T.has(T.read(path), ">retrying</text>")
  end)
end)

T.test("the diagram as written colours equivalent states alike", function()
  T.open()
  T.go_to("Client {")
  vim.cmd("Nerode diagram written")
  local sizes = {}
  for colour in T.read(picture()):gmatch("hsl%b()") do
    sizes[colour] = (sizes[colour] or 0) + 1
  end
  T.equal(vim.tbl_values(sizes), { 2, 2 })
end)

T.test("a failed assertion's action lights its witness", function()
  T.open()
  T.replace("accepts connect", "rejects connect")
  T.diagnostic("connect ack send close")
  T.code_action("diagram")
  T.contains(T.read(picture()), "#e0 >")
end)

T.test("a machine too large to draw becomes a table", function()
  T.open({ "alphabet { a, b }", "let Large = .* a .{10}" })
  vim.cmd("Nerode diagram")
  T.message("Here is the table")
  T.split("Large.table", "q2047")
end)
