#version 330 core
// Guide lines in the world, and panels and text in pixels.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_texel;
layout(location = 2) in vec4 a_color;

uniform mat4 u_projection;

out vec2 v_texel;
out vec4 v_color;

void main()
{
    v_texel = a_texel;
    v_color = vec4(a_color.rgb, 1.0) * a_color.a;
    gl_Position = u_projection * vec4(a_position, 1.0);
}
