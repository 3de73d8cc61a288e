-- Everything that can be carried.
---@type table<string, { name: string, price: integer, story: string }>
return {
  sword = { name = "Ferryman's Sword", price = 40, story = "Notched from cutting ropes, and little else." },
  shield = { name = "Pass Warden's Shield", price = 32, story = "It has been a roof more often than a wall." },
  bow = { name = "Ash Bow", price = 28, story = "Pulls a little to the left, as its maker did." },
  health = { name = "Red Tonic", price = 6, story = "Closes wounds. Tastes of pennies." },
  mana = { name = "Glacier Water", price = 8, story = "Clears the head, whether you like it or not." },
  bread = { name = "Trail Bread", price = 1, story = "Keeps for a month, and is as good then as now." },
  lantern = { name = "Storm Lantern", price = 12, story = "Has never gone out while anyone was watching." },
  key = { name = "Tollhouse Key", price = 5, story = "The tollhouse burned down years ago." },
  scroll = { name = "Sealed Letter", price = 3, story = "For someone on the far side of the mountains." },
  gem = { name = "Dusk Amethyst", price = 55, story = "Warm to the touch just after sunset." },
  herb = { name = "Feverleaf", price = 2, story = "Grows wherever a camp fire has been." },
  ring = { name = "Moonstone Ring", price = 45, story = "Engraved with a name that is not yours." },
}
