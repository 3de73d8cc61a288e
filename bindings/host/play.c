#include "host/ui.h"

void lun_set_game_speed(lun_ui *ui, double speed) {
  if (ui) lun_instance_set_game_speed(ui->instance, speed);
}

void lun_set_reduced_motion(lun_ui *ui, bool reduced) {
  if (ui) lun_instance_reduce_motion(ui->instance, reduced);
}
