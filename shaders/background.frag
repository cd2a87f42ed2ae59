#version 330 core
// moter defines LAYER_0 to LAYER_3 for the layers in use, and SOLID if layer 0 has no holes.

in vec2 v_screen;

uniform sampler2D u_layers[4];
uniform vec4 u_windows[4]; // for each layer: its offset, from 0 up to 1, and its span
uniform vec4 u_color;
uniform vec2 u_resolution;

out vec4 o_color;

vec4 picture(sampler2D layer, vec4 window)
{
    // fract() jumps at the join, where implicit gradients would pick the smallest mipmap.
    vec2 uv = fract(window.xy + v_screen * window.zw);
    vec2 pixel = window.zw / u_resolution;
    return textureGrad(layer, vec2(uv.x, 1.0 - uv.y), vec2(pixel.x, 0.0), vec2(0.0, pixel.y));
}

vec4 over(vec4 below, vec4 above)
{
    return above + below * (1.0 - above.a);
}

void main()
{
    o_color = u_color;
#if defined(SOLID)
    o_color = vec4(picture(u_layers[0], u_windows[0]).rgb, 1.0);
#elif defined(LAYER_0)
    o_color = over(o_color, picture(u_layers[0], u_windows[0]));
#endif
#ifdef LAYER_1
    o_color = over(o_color, picture(u_layers[1], u_windows[1]));
#endif
#ifdef LAYER_2
    o_color = over(o_color, picture(u_layers[2], u_windows[2]));
#endif
#ifdef LAYER_3
    o_color = over(o_color, picture(u_layers[3], u_windows[3]));
#endif
}
