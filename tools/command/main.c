#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SIDE = 16384 };

static const char usage[] =
    "usage: lunette run [PATH] [OPTION...]                show a mod in a window, and reload it when it is "
    "saved\n"
    "       lunette shot [PATH] -o FILE.png [OPTION...]   draw a mod into a picture\n"
    "       lunette test [SPEC...]                        run specs with busted, whose options it takes\n"
    "\n"
    "PATH is a folder with an init.lua, or one .lua file. Without it, the built-in demo runs.\n"
    "\n"
    "  --size WxH     pixels (1280x720)\n"
    "  --design WxH   scale the UI so that this many units always fit\n"
    "  --scale N      multiply the size of the UI\n"
    "  --trusted      run the mod outside the sandbox\n"
    "  --help, --version\n";

static bool complain(const char *problem, const char *argument) {
  fprintf(stderr, "lunette: %s '%s' (see lunette --help)\n", problem, argument);
  return false;
}

static bool parse_size(const char *text, int *width, int *height) {
  char *end;
  long across = strtol(text, &end, 10), down = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
  *width = (int)across;
  *height = (int)down;
  return (!*end && across > 0 && down > 0 && across <= LARGEST_SIDE && down <= LARGEST_SIDE) ||
         complain("expected a size from 1x1 to 16384x16384, got", text);
}

static bool parse_valued(options *given, const char *name, const char *value) {
  lun_display *display = &given->display;
  if (strcmp(name, "--size") == 0) return parse_size(value, &display->width, &display->height);
  if (strcmp(name, "-o") == 0) return given->output = value, true;
  if (strcmp(name, "--scale") == 0) {
    char *end;
    display->ui_scale = strtof(value, &end);
    return (!*end && display->ui_scale > 0 && display->ui_scale <= 64) ||
           complain("expected a scale above 0 and up to 64, got", value);
  }
  int width, height;
  if (!parse_size(value, &width, &height)) return false;
  display->design_width = (float)width;
  display->design_height = (float)height;
  return true;
}

static bool parse_options(options *given, char **arguments, bool takes_output) {
  for (const char *word; (word = *arguments); arguments++) {
    bool valued = strcmp(word, "--size") == 0 || strcmp(word, "--design") == 0 ||
                  strcmp(word, "--scale") == 0 || (takes_output && strcmp(word, "-o") == 0);
    if (valued &&
        !(arguments[1] ? parse_valued(given, word, *++arguments) : complain("a value must follow", word)))
      return false;
    if (valued) continue;
    if (strcmp(word, "--trusted") == 0)
      given->trusted = true;
    else if (word[0] == '-')
      return complain("unknown option", word);
    else if (given->path)
      return complain("one path is enough; also got", word);
    else
      given->path = word;
  }
  return given->output || !takes_output || complain("shot needs", "-o FILE.png");
}

static bool asks_for_help(char **arguments) {
  while (*arguments && strcmp(*arguments, "--help") != 0 && strcmp(*arguments, "-h") != 0) arguments++;
  return *arguments != NULL;
}

int main(int count, char **arguments) {
  if (count < 2) return fputs(usage, stderr), EXIT_USAGE;
  const char *command = arguments[1];
  if (strcmp(command, "test") == 0) return command_test(count - 2, arguments + 2);
  if (asks_for_help(arguments + 1)) return fputs(usage, stdout), EXIT_SUCCESS;
  if (strcmp(command, "--version") == 0) return puts("lunette " LUN_VERSION), EXIT_SUCCESS;
  bool shot = strcmp(command, "shot") == 0;
  options given = {.display = {.width = 1280, .height = 720}};
  if (!(shot || strcmp(command, "run") == 0 || complain("unknown command", command)) ||
      !parse_options(&given, arguments + 2, shot))
    return EXIT_USAGE;
  return shot ? command_shot(&given) : command_run(&given);
}
