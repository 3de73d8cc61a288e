// The events that Lunette itself sends to ui.on: "frame", "metrics" and "window_focus".
#pragma once

#include "menu/bus.h"
#include "reactive/table.h"

typedef enum lun_topic {
  LUN_NEWS_OF_FRAME,
  LUN_NEWS_OF_METRICS,
  LUN_NEWS_OF_WINDOW,
  LUN_TOPIC_COUNT
} lun_topic;
extern const char *const lun_topic_names[LUN_TOPIC_COUNT + 1];

typedef struct lun_news {
  lun_bus *bus;
  lun_value topics[LUN_TOPIC_COUNT];
  int64_t frames;
  double typical_dt;
  bool metrics_changed;
} lun_news;

bool lun_news_open(lun_news *news, lun_bus *bus);
void lun_news_free(lun_news *news);
void lun_news_send(lun_news *news, lun_topic topic, lun_value argument);
// At the start of each frame.
void lun_news_step(lun_news *news, double dt, lun_table *metrics);
