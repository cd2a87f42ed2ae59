#version 330 core
// Three bands of light and an inked outline.
#include "lighting.glsl"
#include "material.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;

out vec4 o_color;

void main()
{
    vec4 base = base_color(v_uv, v_color);
    vec3 normal = facing_normal(v_normal);
    float key = dot(normal, KEY_DIRECTION);
    float band = 0.5 + 0.3 * smoothstep(0.08, 0.12, key) + 0.3 * smoothstep(0.58, 0.62, key);
    float ink = smoothstep(0.16, 0.22, abs(dot(normal, normalize(v_position))));
    o_color = finish(base.rgb * band * mix(0.15, 1.0, ink), base.a);
}
