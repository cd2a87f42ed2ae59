// A small studio that moves with the camera: a warm key, a cool fill from the sky, and a rim.
const vec3 KEY_DIRECTION = vec3(-0.42, 0.62, 0.66);

vec3 facing_normal(vec3 normal)
{
    return normal * inversesqrt(max(dot(normal, normal), 1e-30)) * (gl_FrontFacing ? 1.0 : -1.0);
}

vec3 studio_light(vec3 color, vec3 normal, vec3 position)
{
    vec3 to_eye = normalize(-position);
    float key = max(dot(normal, KEY_DIRECTION), 0.0);
    float edge = 1.0 - abs(dot(normal, to_eye));
    float shine = max(dot(normal, normalize(KEY_DIRECTION + to_eye)), 0.0);

    vec3 fill = mix(vec3(0.17, 0.16, 0.16), vec3(0.36, 0.39, 0.45), normal.y * 0.5 + 0.5);
    vec3 light = fill + key * vec3(0.92, 0.87, 0.78) + edge * edge * edge * vec3(0.22, 0.27, 0.35);

    // Light adds up in linear space; a square is close enough to the sRGB curve.
    return sqrt(color * color * light + 0.035 * pow(shine, 40.0));
}
