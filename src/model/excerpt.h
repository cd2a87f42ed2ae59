/* Models that show a piece of another. They share its arrays, and so must not outlive it. */
#pragma once

#include "model/model.h"

/* Only the keyframes and clips that the action plays. */
moter_model *model_cut_to_action(arena *memory, const moter_model *whole,
                                 const moter_action *action);

/* One keyframe: the pose of the action at `time`. */
moter_model *model_cut_to_pose(arena *memory, const moter_model *whole, const moter_action *action,
                               double time);

/* The parts joined into one, with keyframes of its own for each clip. Parts that a clip does not
 * move hold the first pose of their default. With `as_one_clip`, all the defaults play together. */
moter_model *model_flatten(arena *memory, const moter_model *whole, bool as_one_clip);

/* For a model of one part: leaves out the surfaces that its skin hides. */
moter_model *model_cut_to_visible(arena *memory, const moter_model *whole);
