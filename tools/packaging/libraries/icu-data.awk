# Reads the bundles that derb has printed, and writes each to FOLDER/NAME.txt with only what numbers, dates, lists and
# sorting need. A line's depth is its indentation, and `names` has the keys that lead to it.

function is_needed(depth, name) {
  if (names[0] == "supplementalData") return name !~ /^(idValidity|territoryInfo|language.*|subdivisionContainment)$/
  if (folder ~ /\/coll$/) return is_needed_to_sort(depth, name)
  if (depth == 1)
    return name ~ /^(NumberElements|Currencies|currencySpacing|calendar|fields|contextTransforms|listPattern|%%Parent|%%ALIAS|___)$/
  if (names[1] != "calendar") return 1
  # Thai counts years by the Buddhist calendar, Persian by its own, and Arabic in Saudi Arabia by the Islamic one.
  if (depth == 2 && name ~ /^islamic/) return names[0] ~ /^(root|ar|ar_.*)$/
  if (depth == 2) return name ~ /^(default|generic|gregorian|buddhist|persian)$/
  return name != "intervalFormats"
}

# Not the rules from which the tables were made, nor the tables for searching and for the order of old encodings.
function is_needed_to_sort(depth, name) {
  if (depth == 2) return name !~ /^(search.*|private-.*|unihan|big5han|gb2312han)$/
  return name != "UCARules" && name != "Sequence"
}

/^[A-Za-z0-9_]+\{$/ {
  close(file)
  names[0] = substr($0, 1, length($0) - 1)
  file = folder "/" names[0] ".txt"
  is_kept[0] = 1
}
{
  match($0, /^ */)
  depth = RLENGTH / 4
  line_in_item++
}
depth >= 1 && depth <= 3 && /^ +[^ }]/ {
  names[depth] = $1
  sub(/[:{].*/, "", names[depth])
  is_kept[depth] = is_kept[depth - 1] && is_needed(depth, names[depth])
  if (depth == 2) line_in_item = 0
}
# A currency has its symbol and then its name, which is never shown.
names[1] == "Currencies" && depth == 3 && line_in_item == 2 { $0 = "\"\"," }
# Under the usual key, genrb would throw the tables away and make them from the rules. icu-data.cmake puts it back.
# It is told the type, which it could not guess where nothing is left inside, as in Catalan.
/^    collations\{$/ { $0 = "collationZ:table{" }
is_kept[depth > 3 ? 3 : depth] { print >file }
/^\}$/ { is_kept[0] = 0 }
