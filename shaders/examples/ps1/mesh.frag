#version 330 core
// Square texels, and 15-bit colour with an ordered dither.
#include "material.glsl"

noperspective in vec2 v_uv;
noperspective in float v_light;
in vec4 v_color;

uniform vec2 u_resolution;

out vec4 o_color;

const float DITHER[4] = float[](0.125, 0.625, 0.875, 0.375);

void main()
{
    vec2 texels = min(vec2(textureSize(u_texture, 0)), 256.0);
    vec4 base = base_color((floor(v_uv * texels) + 0.5) / texels, v_color);
    ivec2 cell = ivec2(gl_FragCoord.xy * 240.0 / u_resolution.y) & 1;
    o_color = finish(floor(base.rgb * v_light * 31.0 + DITHER[cell.y * 2 + cell.x]) / 31.0, base.a);
}
