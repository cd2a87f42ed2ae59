// The surface's own colour. moter defines TEXTURED, TINTED, COLORED, GLOWING, CUTOUT, BLENDED,
// ADDED and LIT where they apply, so that each surface pays only for what it uses.
uniform sampler2D u_texture;
uniform sampler2D u_glow;
uniform vec4 u_color;
uniform float u_cutoff;

vec4 base_color(vec2 uv, vec4 vertex_color)
{
    vec4 color = vec4(1.0);
#ifdef TINTED
    color = u_color;
#endif
#ifdef TEXTURED
    vec4 texel = texture(u_texture, uv);
#if defined(CUTOUT) || defined(BLENDED)
    // Filtered with alpha multiplied in, so that hidden texels leave no fringe.
    texel.rgb /= max(texel.a, 0.001);
#endif
    color *= texel;
#endif
#ifdef COLORED
    color *= vertex_color;
#endif
#ifdef CUTOUT
    if (color.a < u_cutoff) {
        discard;
    }
#endif
    return color;
}

// 1 where a texel shines by itself.
float glow(vec2 uv)
{
#ifdef GLOWING
    return texture(u_glow, uv).r;
#else
    return 0.0;
#endif
}

// The value to write: alpha multiplied in.
vec4 finish(vec3 color, float alpha)
{
#if defined(BLENDED)
    return vec4(color, 1.0) * alpha;
#elif defined(ADDED)
    return vec4(color, max(color.r, max(color.g, color.b)));
#else
    return vec4(color, 1.0);
#endif
}
