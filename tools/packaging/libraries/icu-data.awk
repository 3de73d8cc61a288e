# Reads the languages that derb has printed, and writes each to FOLDER/NAME.txt with only what numbers need.
# The rest is mostly the names of months and of currencies.

/^[A-Za-z0-9_]+\{$/ {
  close(file)
  file = folder "/" substr($0, 1, length($0) - 1) ".txt"
  is_kept = 1
}
/^    [^ }]/ { is_kept = /^    (NumberElements|Currencies|currencySpacing|%%Parent|%%ALIAS|___) ?\{/ }
/^\}$/ { is_kept = 1 }
is_kept { print >file }
/^\}$/ { is_kept = 0 }
