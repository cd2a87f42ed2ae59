#version 330 core

out vec4 o_color;

void main()
{
    o_color = vec4(0.55, 0.95, 1.0, 1.0) * 0.55;
}
