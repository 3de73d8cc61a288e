#include "opengl/mirror.h"

enum { TEXEL_SIZE = 16, ROW_SIZE = LUN_DATA_TEXTURE_WIDTH * TEXEL_SIZE };

// A range is the end of one row, then whole rows, and then the start of another.
static void upload_range(const lun_gl *gl, lun_buffer_range range) {
  assert(range.offset % TEXEL_SIZE == 0 && range.size % TEXEL_SIZE == 0);
  const char *bytes = range.bytes;
  uint32_t end = range.offset + range.size;
  for (uint32_t at = range.offset; at < end;) {
    uint32_t start = at % ROW_SIZE;
    uint32_t width = end - at < ROW_SIZE - start ? end - at : ROW_SIZE - start;
    uint32_t rows = width == ROW_SIZE ? (end - at) / ROW_SIZE : 1;
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)(start / TEXEL_SIZE), (GLint)(at / ROW_SIZE),
                      (GLsizei)(width / TEXEL_SIZE), (GLsizei)rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                      bytes + (at - range.offset));
    at += width * rows;
  }
}

static bool update_stream(const lun_gl *gl, lun_gl_texture *stream, const lun_buffer_update *update,
                          lun_error *error) {
  lun_texture_change shape = {.width = LUN_DATA_TEXTURE_WIDTH,
                              .height = (update->new_size + ROW_SIZE - 1) / ROW_SIZE};
  if (update->new_size && !lun_gl_texture_create(gl, stream, &shape, GL_RGBA32UI, error)) return false;
  gl->BindTexture(GL_TEXTURE_2D, stream->name);
  for (uint32_t i = 0; i < update->range_count; i++) upload_range(gl, update->ranges[i]);
  return true;
}

static bool update_indices(const lun_gl *gl, lun_gl_buffers *set, const lun_buffer_update *update,
                           lun_error *error) {
  if (!set->vertex_array) {
    gl->GenVertexArrays(1, &set->vertex_array);
    gl->GenBuffers(1, &set->indices);
  }
  gl->BindVertexArray(set->vertex_array);
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, set->indices);
  if (update->new_size) {
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, update->new_size, NULL, GL_STATIC_DRAW);
    if (!lun_gl_check_memory(gl, error)) return false;
  }
  for (uint32_t i = 0; i < update->range_count; i++) {
    lun_buffer_range range = update->ranges[i];
    gl->BufferSubData(GL_ELEMENT_ARRAY_BUFFER, range.offset, range.size, range.bytes);
  }
  return true;
}

static bool update_buffers(lun_gl_mirror *mirror, const lun_frame *frame, lun_error *error) {
  assert(frame->buffer_set < LUN_GL_BUFFER_SETS);
  const lun_gl *gl = mirror->gl;
  lun_gl_buffers *set = &mirror->buffer_sets[frame->buffer_set];
  for (GLuint i = 0; i < LUN_STREAM_COUNT; i++) {
    gl->ActiveTexture(GL_TEXTURE0 + LUN_GL_FIRST_BUFFER_UNIT + i);
    gl->BindSampler(LUN_GL_FIRST_BUFFER_UNIT + i, 0);
    if (!update_stream(gl, &set->streams[i], frame->buffers[i], error)) return false;
  }
  gl->ActiveTexture(GL_TEXTURE0);
  for (int buffer = 0; buffer < LUN_BUFFER_COUNT; buffer++)
    for (uint32_t i = 0; i < frame->buffers[buffer]->range_count; i++)
      mirror->uploaded += frame->buffers[buffer]->ranges[i].size;
  return update_indices(gl, set, frame->buffers[LUN_BUFFER_INDICES], error);
}

static bool change_texture(lun_gl_mirror *mirror, const lun_texture_change *change, lun_error *error) {
  while (mirror->textures.count <= change->texture)
    if (!LUN_PUSH(mirror->heap, mirror->textures, (lun_gl_texture){0})) return lun_out_of_memory(error);
  lun_gl_texture *texture = &mirror->textures.items[change->texture];
  if (change->width) return lun_gl_texture_create(mirror->gl, texture, change, GL_RGBA8, error);
  lun_gl_texture_destroy(mirror->gl, texture);
  return true;
}

static void upload_pixels(lun_gl_mirror *mirror, const lun_texture_upload *upload) {
  const lun_gl *gl = mirror->gl;
  GLint x = (GLint)upload->area.x;
  GLint y = (GLint)upload->area.y;
  GLsizei width = (GLsizei)upload->area.width;
  GLsizei height = (GLsizei)upload->area.height;
  const lun_gl_texture *texture = &mirror->textures.items[upload->texture];
  GLenum kind = texture->kind;
  gl->BindTexture(kind, texture->name);
  gl->PixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)upload->row_length);
  if (kind == GL_TEXTURE_2D_ARRAY)
    gl->TexSubImage3D(kind, 0, x, y, (GLint)upload->page, width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                      upload->pixels);
  else
    gl->TexSubImage2D(kind, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upload->pixels);
  mirror->uploaded += sizeof *upload->pixels * upload->area.width * upload->area.height;
}

static void drop_textures(lun_gl_mirror *mirror) {
  for (int set = 0; set < LUN_GL_BUFFER_SETS; set++)
    for (int i = 0; i < LUN_STREAM_COUNT; i++)
      lun_gl_texture_destroy(mirror->gl, &mirror->buffer_sets[set].streams[i]);
  for (uint32_t i = 0; i < mirror->textures.count; i++)
    lun_gl_texture_destroy(mirror->gl, &mirror->textures.items[i]);
}

bool lun_gl_mirror_update(lun_gl_mirror *mirror, const lun_frame *frame, lun_error *error) {
  mirror->uploaded = 0;
  if (frame->starts_over) drop_textures(mirror);
  if (!update_buffers(mirror, frame, error)) return false;
  for (uint32_t i = 0; i < frame->texture_change_count; i++)
    if (!change_texture(mirror, frame->texture_changes[i], error)) return false;
  for (uint32_t i = 0; i < frame->texture_upload_count; i++) upload_pixels(mirror, frame->texture_uploads[i]);
  return true;
}

void lun_gl_mirror_destroy(lun_gl_mirror *mirror) {
  drop_textures(mirror);
  for (int i = 0; i < LUN_GL_BUFFER_SETS; i++) {
    mirror->gl->DeleteVertexArrays(1, &mirror->buffer_sets[i].vertex_array);
    mirror->gl->DeleteBuffers(1, &mirror->buffer_sets[i].indices);
  }
  LUN_ARRAY_FREE(mirror->heap, mirror->textures);
}
