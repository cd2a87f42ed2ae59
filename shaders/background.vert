#version 330 core

out vec2 v_screen; // from (0, 0) at the bottom left to (1, 1)

void main()
{
    v_screen = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(v_screen * 2.0 - 1.0, 0.0, 1.0);
}
