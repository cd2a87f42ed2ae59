#version 330 core

in vec2 v_texel;
in vec4 v_color;

uniform sampler2D u_texture;

out vec4 o_color;

void main()
{
    o_color = v_color * texelFetch(u_texture, ivec2(v_texel), 0).r;
}
