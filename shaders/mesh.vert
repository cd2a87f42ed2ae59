#version 330 core
#include "keyframes.glsl"

out vec3 v_position; // in eye space
out vec3 v_normal;   // likewise
out vec2 v_uv;
out vec4 v_color;

void main()
{
    v_position = eye_position();
    v_normal = eye_normal();
    v_uv = a_uv;
    v_color = a_color;
    gl_Position = u_projection * vec4(v_position, 1.0);
}
