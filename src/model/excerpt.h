/* Models that show a piece of another. They share its arrays, and so must not outlive it. */
#pragma once

#include "model/model.h"

/* Only the keyframes and clips that the action plays. */
moter_model *model_cut_to_action(arena *memory, const moter_model *whole,
                                 const moter_action *action);

/* One keyframe: the pose of the action at `time`. */
moter_model *model_cut_to_pose(arena *memory, const moter_model *whole, const moter_action *action,
                               double time);
