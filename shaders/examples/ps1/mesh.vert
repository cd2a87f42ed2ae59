#version 330 core
// Vertices snap to a 240-line screen, and textures are mapped with no regard to depth.
#include "keyframes.glsl"

uniform vec2 u_resolution;

noperspective out vec2 v_uv;
noperspective out float v_light;
out vec4 v_color;

void main()
{
    vec4 clip = u_projection * vec4(eye_position(), 1.0);
    vec2 cells = 120.0 * u_resolution / u_resolution.y;
    gl_Position = vec4(round(clip.xy / clip.w * cells) / cells * clip.w, clip.zw);
    v_uv = a_uv;
    v_color = a_color;
    v_light = 0.55 + 0.55 * max(dot(normalize(eye_normal()), vec3(-0.42, 0.62, 0.66)), 0.0);
}
