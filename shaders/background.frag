#version 330 core
// moter defines LAYER_0 to LAYER_3 for the layers in use, and SOLID if layer 0 has no holes.

noperspective in vec2 v_place_0, v_place_1, v_place_2, v_place_3;

uniform sampler2D u_layers[4];
uniform vec4 u_color;

out vec4 o_color;

vec4 picture(sampler2D layer, vec2 place)
{
    // fract() jumps at the join, where implicit gradients would pick the smallest mipmap.
    return textureGrad(layer, fract(place), dFdx(place), dFdy(place));
}

vec4 over(vec4 below, vec4 above)
{
    return above + below * (1.0 - above.a);
}

void main()
{
    o_color = u_color;
#if defined(SOLID)
    o_color = vec4(picture(u_layers[0], v_place_0).rgb, 1.0);
#elif defined(LAYER_0)
    o_color = over(o_color, picture(u_layers[0], v_place_0));
#endif
#ifdef LAYER_1
    o_color = over(o_color, picture(u_layers[1], v_place_1));
#endif
#ifdef LAYER_2
    o_color = over(o_color, picture(u_layers[2], v_place_2));
#endif
#ifdef LAYER_3
    o_color = over(o_color, picture(u_layers[3], v_place_3));
#endif
}
