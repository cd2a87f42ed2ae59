#version 330 core
#include "lighting.glsl"
#include "material.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;

out vec4 o_color;

void main()
{
    float shining = glow(v_uv); // first, since derivatives are undefined after a discard
    vec4 base = base_color(v_uv, v_color);
    vec3 color = base.rgb;
#ifdef LIT
    color = mix(studio_light(color, facing_normal(v_normal), v_position), color, shining);
#endif
    o_color = finish(color, base.a);
}
