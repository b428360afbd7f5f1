#pragma once

#include "models/workspace/part_commands.h"

class QWidget;

/// The commands on parts that ask something first. A step is as `addPartsAt` takes it.
namespace cuestack {

void makeCueOfSelectedCues(QWidget* parent, Workspace& workspace);
void makeCueOfFiles(QWidget* parent, Workspace& workspace, const QStringList& files);

void addFilesAsParts(QWidget* parent, ShownParts& shown, const QStringList& files, std::size_t step);
void addCuesAsParts(ShownParts& shown, const std::vector<CueId>& cues, std::size_t step);
void addCueByName(QWidget* parent, ShownParts& shown, std::size_t step);

/// For these parts of what is shown. Only a switch or a blend asks. Nothing when that is cancelled.
std::optional<ModeChoice> askAboutMode(QWidget* parent, const ShownParts& shown, ClipMode mode, std::vector<Cue> parts,
                                       bool wantsNewParameter = false);

} // namespace cuestack
