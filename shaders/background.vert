#version 330 core

uniform vec4 u_windows[4]; // for each layer: its offset, from 0 up to 1, and its span

// From (0, 0) at the bottom left to (1, 1).
out vec2 v_screen;

// The same point in each layer's picture, not yet wrapped.
noperspective out vec2 v_place_0, v_place_1, v_place_2, v_place_3;

vec2 place(int layer)
{
    vec2 up = u_windows[layer].xy + v_screen * u_windows[layer].zw;
    return vec2(up.x, 1.0 - up.y);
}

void main()
{
    v_screen = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    v_place_0 = place(0);
    v_place_1 = place(1);
    v_place_2 = place(2);
    v_place_3 = place(3);
    gl_Position = vec4(v_screen * 2.0 - 1.0, 0.0, 1.0);
}
