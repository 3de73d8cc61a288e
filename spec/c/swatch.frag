#version 450
#extension GL_GOOGLE_include_directive : require
#include "lunette/pipeline.glsl"

layout(set = 3, binding = 0) uniform Own { float blue; };

vec4 lun_shade() { return vec4(lun_parameters().xy, blue, 1.0) * lun_image(lun_uv()); }
