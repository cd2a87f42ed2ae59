#version 330 core
// A glowing rim, and scan lines that climb with time.
#include "lighting.glsl"
#include "material.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;

uniform float u_time;
uniform vec2 u_resolution;

out vec4 o_color;

void main()
{
    vec4 base = base_color(v_uv, v_color);
    float rim = 1.0 - abs(dot(facing_normal(v_normal), normalize(v_position)));
    float lines = 0.8 + 0.2 * sin(gl_FragCoord.y / u_resolution.y * 700.0 - u_time * 8.0);
    float brightness = (0.1 + 0.5 * dot(base.rgb, vec3(0.3, 0.6, 0.1)) + rim * rim) * lines;
    o_color = finish(vec3(0.25, 0.9, 1.1) * brightness, base.a);
}
