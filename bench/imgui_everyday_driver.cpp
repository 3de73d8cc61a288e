// The everyday screens in Dear ImGui, from plain C++. It has no shaping, kerning or plural rules, so it does
// less than Lunette. An outline is four offset copies, as is usual there.
#include "harness.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <cmath>
#include <cstdio>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

// Rows are found by dividing integers, and vectors grow only while a screen is set up.
// NOLINTBEGIN(bugprone-integer-division, performance-inefficient-vector-operation)

static const char *FIRST[] = {"Ярослав",  "Мирослава", "Zoé",     "Jürgen",
                              "Святогор", "Łucja",     "Добрыня", "Søren"};
static const char *LAST[] = {"Северный", "Großmann", "из Рощи", "d’Été", "Храбрая"};
static const char *BLURB = "Выковано в горах для тех, кто не ждёт рассвета и не считает врагов.";
static const float FONT = 16; // its line height, for 14 px an em
static const ImU32 WHITE = IM_COL32_WHITE, PANEL = IM_COL32(0x30, 0x30, 0x40, 255),
                   TRACK = IM_COL32(16, 16, 16, 255), RED = IM_COL32(0xd0, 0x40, 0x30, 255),
                   GREY = IM_COL32(0x80, 0x80, 0x90, 255);

static std::string name(int i) { return std::string(FIRST[i % 8]) + " " + LAST[i / 8 % 5]; }

static const char *coins(int n) {
  static char text[40];
  bool teen = n % 100 / 10 == 1;
  const char *word = !teen && n % 10 == 1                  ? "монета"
                     : !teen && n % 10 >= 2 && n % 10 <= 4 ? "монеты"
                                                           : "монет";
  if (n < 1000)
    snprintf(text, sizeof text, "%d %s", n, word);
  else
    snprintf(text, sizeof text, "%d\u00a0%03d %s", n / 1000, n % 1000, word);
  return text;
}

static void icon(ImDrawList *list, ImVec2 at, float size) {
  list->AddImage(ImGui::GetIO().Fonts->TexID, at, {at.x + size, at.y + size}, {0, 0}, {0.1f, 0.1f});
}

static void outlined(ImDrawList *list, ImVec2 at, float size, ImU32 color, const char *text) {
  for (ImVec2 by : {ImVec2(-1, 0), ImVec2(1, 0), ImVec2(0, -1), ImVec2(0, 1)})
    list->AddText(nullptr, size, {at.x + by.x, at.y + by.y}, color & IM_COL32_A_MASK, text);
  list->AddText(nullptr, size, at, color, text);
}

static void screen(const std::function<void(ImDrawList *)> &draw, ImVec2 size = {1920, 1080},
                   float scroll = -1) {
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  if (scroll >= 0) ImGui::SetNextWindowScroll({0, scroll});
  ImGui::Begin("w", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoSavedSettings);
  draw(ImGui::GetWindowDrawList());
  ImGui::End();
  ImGui::Render();
}

static void measure(const char *label, std::function<void(int)> frame) {
  auto play = [](void *user, int number) { (*static_cast<std::function<void(int)> *>(user))(number); };
  auto no_output = [](void *) { return bench_output{}; };
  bench_measure(label, {nullptr, play, no_output, &frame});
}

static std::vector<std::string> names(int count) {
  std::vector<std::string> all;
  for (int i = 0; i < count; i++) all.push_back(name(i));
  return all;
}

static void raid() {
  auto who = names(40);
  measure("everyday/raid", [&](int f) {
    screen([&](ImDrawList *list) {
      for (int i = 0; i < 40; i++) {
        int hp = 1 + (i * 131 + (f + 1) * 17) % 5000, max = 5000 + i * 25;
        float x = i % 9 * 204, y = i / 9 * 86;
        char text[24];
        snprintf(text, sizeof text, "%d / %d", hp, max);
        list->AddRectFilled({x, y}, {x + 200, y + 82}, PANEL, 4);
        outlined(list, {x + 4, y + 4}, FONT, WHITE, who[i].c_str());
        list->AddRectFilled({x + 4, y + 22}, {x + 196, y + 34}, TRACK);
        list->AddRectFilled({x + 4, y + 22}, {x + 4 + 192.f * hp / max, y + 34},
                            hp < max / 4 ? RED : IM_COL32(0x30, 0xc0, 0x40, 255));
        outlined(list, {x + 4, y + 36}, FONT, WHITE, text);
        for (int b = 0; b < 4; b++) {
          ImVec2 at(x + 4 + b * 26, y + 54), centre(at.x + 12, at.y + 12);
          icon(list, at, 24);
          list->PathLineTo(centre);
          list->PathArcTo(centre, 12, -1.571f,
                          -1.571f + 6.283f * fmodf((f + 1) / 60.f / (2 + (i * 4 + b) % 5), 1));
          list->PathFillConvex(TRACK);
        }
      }
    });
  });
}

static void plates() {
  auto who = names(300);
  measure("everyday/plates", [&](int f) {
    screen([&](ImDrawList *list) {
      for (int i = 1; i <= 300; i++) {
        float x = 100 + fmodf(i * 97 + f * (1 + i % 5) * 0.37f, 1700),
              y = 60 + fmodf(i * 53 + f * (1 + i % 3) * 0.21f, 960);
        const char *text = who[i - 1].c_str();
        float left = x - ImGui::CalcTextSize(text).x / 2;
        list->AddText({left + 1, y - 22}, IM_COL32_BLACK, text);
        list->AddText({left, y - 23}, WHITE, text);
        list->AddRectFilled({x - 30, y - 5}, {x + 30, y}, TRACK);
        list->AddRectFilled({x - 30, y - 5}, {x - 20 + i % 50, y}, RED);
      }
    });
  });
}

static void floaters() {
  struct Hit {
    int n, born;
    std::string text;
  };
  std::deque<Hit> hits;
  measure("everyday/floaters", [&](int f) {
    screen([&](ImDrawList *list) {
      for (int n = f * 3; n < f * 3 + 3; n++) hits.push_back({n, f, "−" + std::to_string(n * 37 % 2000)});
      while (f - hits.front().born >= 60) hits.pop_front();
      for (const Hit &hit : hits) {
        float rest = 1 - (f - hit.born) / 60.f, done = 1 - rest * rest;
        outlined(list, {100.f + hit.n * 97 % 1700, 100 + hit.n * 53 % 900 - 60 * done},
                 FONT * (1.5f - done / 2), IM_COL32(255, 0xd0, 0x40, (int)(255 * (1 - done))),
                 hit.text.c_str());
      }
    });
  });
}

static void auction() {
  struct Lot {
    std::string name, seller;
  };
  std::vector<Lot> lots;
  for (int i = 0; i < 20000; i++) lots.push_back({name(i) + " +" + std::to_string(i % 97), name(i * 7)});
  measure("everyday/auction", [&](int f) {
    screen(
        [&](ImDrawList *list) {
          ImGuiListClipper clipper;
          clipper.Begin(20000, 24);
          while (clipper.Step())
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
              ImGui::PushID(i);
              ImGui::InvisibleButton("", {900, 24});
              ImGui::PopID();
              float y = ImGui::GetItemRectMin().y;
              char level[8];
              snprintf(level, sizeof level, "%d", i % 60 + 1);
              const char *price = coins(i * 37 % 100000);
              list->AddRectFilled({0, y}, {900, y + 24}, ImGui::IsItemHovered() || i % 2 ? PANEL : TRACK);
              icon(list, {0, y + 2}, 20);
              ImGui::RenderTextEllipsis(list, {28, y + 4}, {328, y + 20}, 328, 328, lots[i].name.c_str(),
                                        nullptr, nullptr);
              list->AddText({336, y + 4}, WHITE, level);
              list->AddText({404, y + 4}, WHITE, lots[i].seller.c_str());
              list->AddText({900 - ImGui::CalcTextSize(price).x, y + 4}, WHITE, price);
            }
        },
        {900, 1000}, (f + 1) * 37 % 470000);
  });
}

static void purses() {
  measure("everyday/purses", [&](int f) {
    screen([&](ImDrawList *list) {
      for (int i = 0; i < 200; i++)
        list->AddText({i % 10 * 180.f, i / 10 * FONT}, WHITE, coins(((i + 1) * 37 + (f + 1) * 101) % 100000));
    });
  });
}

static void shop() {
  measure("everyday/shop", [&](int) {
    screen([&](ImDrawList *list) {
      for (int i = 0; i < 48; i++) {
        float x = i % 8 * 236, y = i / 8 * 176;
        list->AddRectFilled({x, y}, {x + 230, y + 170}, PANEL, 6);
        list->AddRect({x, y}, {x + 230, y + 170}, GREY, 6);
        icon(list, {x + 9, y + 9}, 32);
        list->AddText({x + 47, y + 17}, WHITE, name(i).c_str());
        list->AddText(nullptr, FONT, {x + 9, y + 45}, GREY, (BLURB + (" №" + std::to_string(i))).c_str(),
                      nullptr, 212);
        list->AddText({x + 9, y + 137}, WHITE, coins(i * 137));
        ImGui::SetCursorPos({x + 141, y + 129});
        ImGui::PushID(i);
        ImGui::Button("Купить", {80, 32});
        ImGui::PopID();
      }
    });
    screen([](ImDrawList *) {});
  });
}

static void bag() {
  measure("everyday/bag", [&](int) {
    screen([&](ImDrawList *list) {
      for (int i = 0; i < 200; i++) {
        ImVec2 at(i % 20 * 42, i / 20 * 42);
        ImGui::SetCursorPos(at);
        ImGui::PushID(i);
        ImGui::InvisibleButton("slot", {40, 40});
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", name(i).c_str());
        if (ImGui::BeginDragDropSource()) ImGui::EndDragDropSource();
        if (ImGui::BeginDragDropTarget()) ImGui::EndDragDropTarget();
        if (ImGui::BeginPopupContextItem()) ImGui::EndPopup();
        ImGui::PopID();
        char count[12];
        snprintf(count, sizeof count, "×%d", i * 37 % 99 + 1);
        list->AddRectFilled(at, {at.x + 40, at.y + 40}, PANEL, 4);
        list->AddRect(at, {at.x + 40, at.y + 40}, GREY, 4);
        icon(list, {at.x + 4, at.y + 4}, 32);
        outlined(list, {at.x + 38 - ImGui::CalcTextSize(count).x, at.y + 23}, FONT, WHITE, count);
        if (i % 7 == 0) outlined(list, {at.x + 2, at.y}, FONT, WHITE, "!");
      }
    });
    screen([](ImDrawList *) {});
  });
}

static void talents() {
  measure("everyday/talents", [&](int f) {
    screen([&](ImDrawList *list) {
      float scale = powf(2, sinf(f / 40.f)), dx = -300 + 300 * cosf(f / 55.f),
            dy = -150 + 150 * cosf(f / 70.f);
      auto place = [&](int i) {
        return ImVec2((40 + i % 30 * 120 + i * 7 % 23) * scale + dx,
                      (40 + i / 30 * 100 + i * 11 % 19) * scale + dy);
      };
      auto seen = [&](ImVec2 p) {
        return p.x > -120 * scale && p.x < 1920 + 120 * scale && p.y > -120 * scale &&
               p.y < 1080 + 120 * scale;
      };
      for (int i = 30; i < 600; i++)
        if (seen(place(i))) list->AddLine(place(i - 30), place(i), GREY, 2 * scale);
      for (int i = 0; i < 600; i++) {
        ImVec2 p = place(i);
        if (!seen(p)) continue;
        list->AddImageRounded(ImGui::GetIO().Fonts->TexID, {p.x - 16 * scale, p.y - 24 * scale},
                              {p.x + 16 * scale, p.y + 8 * scale}, {0, 0}, {0.1f, 0.1f}, WHITE, 8 * scale);
        list->AddText(nullptr, FONT * scale,
                      {p.x - ImGui::CalcTextSize(FIRST[i % 8]).x * scale / 2, p.y + 8 * scale}, WHITE,
                      FIRST[i % 8]);
      }
    });
  });
}

static void graph() {
  measure("everyday/graph", [&](int f) {
    screen([&](ImDrawList *list) {
      for (int k = 1; k <= 4; k++) {
        ImVec2 points[300];
        for (int i = 1; i <= 300; i++) points[i - 1] = {i * 3.f, (float)(k * 200 + (i + f) * 7 * k % 97)};
        list->AddPolyline(points, 300, IM_COL32(0x40, 0xc0, 0xff, 255), 0, 2);
      }
    });
  });
}

static void run(const char *workload) {
  static const ImWchar ranges[] = {0x20,   0x17f,  0x400,  0x45f,  0x2010, 0x2026,
                                   0x2116, 0x2116, 0x2212, 0x2212, 0};
  ImGui::CreateContext();
  ImGuiIO &io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {1920, 1080};
  io.DeltaTime = 1 / 60.f;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  ImGui::GetStyle().WindowPadding = ImGui::GetStyle().ItemSpacing = {0, 0};
  io.Fonts->AddFontFromFileTTF(FONT_PATH, FONT, nullptr, ranges);
  unsigned char *pixels;
  int width, height;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  const std::map<std::string, void (*)()> screens = {
      {"everyday/raid", raid},       {"everyday/plates", plates},   {"everyday/floaters", floaters},
      {"everyday/auction", auction}, {"everyday/purses", purses},   {"everyday/shop", shop},
      {"everyday/bag", bag},         {"everyday/talents", talents}, {"everyday/graph", graph}};
  if (!screens.count(workload)) bench_fail("there is no such screen");
  screens.at(workload)();
}

int main(int count, char **arguments) { return bench_main(count, arguments, run); }
// NOLINTEND(bugprone-integer-division, performance-inefficient-vector-operation)
