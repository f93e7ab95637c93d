// Stretches a unit disc over all the table that one body shades.

#include "common.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 ball;  // the body's centre and its radius

in vec4 p3d_Vertex;

out vec3 point;
out vec2 on_disc;

void main() {
    vec2 cast_to = -lamp_ways[0].xy / lamp_ways[0].z * ball.z;
    float lifted = eased(1.5 * ball.w, 4.0 * ball.w, ball.z);
    float reach = mix(1.9, 1.2, lifted) * ball.w + mix(0.9, 1.6 * lamp_ways[0].w, lifted) * ball.z;
    on_disc = p3d_Vertex.xy;
    point = vec3(ball.xy + cast_to * mix(0.7, 1.0, lifted) + on_disc * reach, 0.0);
    gl_Position = p3d_ViewProjectionMatrix * vec4(point, 1.0);
}
