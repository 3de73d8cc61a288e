// Lunette's window on the desktop of Windows: where it opens, how dense it is, and that it goes on while it
// is held.
#include "host.h"

#include <lunette/window.h>

#include <math.h>
#include <windows.h>

enum { TICKS_WHILE_HELD = 5, PATIENCE_MS = 60000 };

static const char TITLE[] = "Lunette's test of the desktop";
static const char TICKER[] =
    UI "local n = ui.state(0) "
       "ui.overlay { view = function() return ui.text(function() return n:get() end) end } "
       "ui.every(0.02, function() n:set(n:get() + 1) print('tick') end)";

static HWND handle;
static int ticks_while_held;

static bool is_held(void) {
  GUITHREADINFO thread = {.cbSize = sizeof thread};
  return GetGUIThreadInfo(GetCurrentThreadId(), &thread) && thread.hwndMoveSize == handle;
}

// It lets go of the window once enough has happened meanwhile.
static void count_tick(void *user, lun_log_level level, const char *message) {
  (void)user;
  if (level == LUN_LOG_ERROR) fprintf(stderr, "%s\n", message);
  if (is_held() && ++ticks_while_held == TICKS_WHILE_HELD) PostMessageW(handle, WM_KEYDOWN, VK_ESCAPE, 0);
}

static DWORD WINAPI give_up_late(void *unused) {
  (void)unused;
  Sleep(PATIENCE_MS);
  CHECK(!"the window made frames while it was held");
  return 0;
}

static void test_work_area(lun_ui *ui) {
  RECT frame, area, both;
  CHECK(GetWindowRect(handle, &frame) && SystemParametersInfoW(SPI_GETWORKAREA, 0, &area, 0));
  CHECK(IntersectRect(&both, &frame, &area) && EqualRect(&both, &frame));
  CHECK(frame.right - frame.left == area.right - area.left);
  lun_display display = lun_get_display(ui);
  CHECK(display.height == display.width / 10);
}

static void test_density(lun_ui *ui) {
  HDC screen = GetDC(NULL);
  CHECK(fabsf(lun_get_display(ui).density * 96 - (float)GetDeviceCaps(screen, LOGPIXELSX)) < 0.5f);
  ReleaseDC(NULL, screen);
}

// The window's menu starts the same loop as its title bar or an edge does.
static void test_holding(lun_window *window, WPARAM command) {
  ticks_while_held = 0;
  PostMessageW(handle, WM_SYSCOMMAND, command, 0);
  PostMessageW(handle, WM_KEYDOWN, VK_RIGHT, 0); // chooses the edge
  while (ticks_while_held < TICKS_WHILE_HELD) CHECK(lun_window_frame(window, NULL) == LUN_WINDOW_OPEN);
  CHECK(!is_held());
}

int main(void) {
  CHECK(CreateThread(NULL, 0, give_up_late, NULL, 0, NULL));
  test_host host = {lun_create(&(lun_config){{10000, 1000}, .logger = {count_tick}}, NULL)};
  host_load(&host, "ticker", TICKER);
  lun_window *window = lun_window_open(host.ui, TITLE, NULL);
  handle = FindWindowA(NULL, TITLE);
  CHECK(window && handle && lun_window_frame(window, NULL) == LUN_WINDOW_OPEN);
  test_work_area(host.ui);
  test_density(host.ui);
  test_holding(window, SC_MOVE);
  test_holding(window, SC_SIZE);
  lun_window_close(window);
  host_close(&host);
}
