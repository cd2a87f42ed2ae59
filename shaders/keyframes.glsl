// The vertex stage's inputs. Keyframes A and B are two places in one static buffer.
layout(location = 0) in vec3 a_position_a;
layout(location = 1) in vec3 a_position_b;
layout(location = 2) in vec4 a_normal_a;
layout(location = 3) in vec4 a_normal_b;
layout(location = 4) in vec2 a_uv;
layout(location = 5) in vec4 a_color;

// One of each for an instance: the rows of its model-to-eye matrix, and its lead on u_blend.
layout(location = 6) in mat3x4 a_to_eye;
layout(location = 9) in float a_phase;

uniform float u_blend;
uniform mat4 u_projection;

invariant gl_Position;

vec3 model_position()
{
    return a_position_a + (a_position_b - a_position_a) * (u_blend + a_phase);
}

vec3 eye_position()
{
    return vec4(model_position(), 1.0) * a_to_eye;
}

vec3 eye_normal()
{
    return vec4(mix(a_normal_a.xyz, a_normal_b.xyz, u_blend + a_phase), 0.0) * a_to_eye;
}
