/* moter: load, play and convert vertex-keyframe animation. To draw it, see <moter/gl.h>. */
#ifndef MOTER_H
#define MOTER_H

#include "detail.h"
#include "load.h"
#include "play.h"
#include "save.h"

#endif
