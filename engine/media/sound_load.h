#pragma once

#include "engine/catalog/records.h"
#include "engine/media/media.h"
#include "engine/media/media_plan.h"

namespace cuestack {

/// The reading of one sound's files, in steps. It knows nothing of queues or of the budget. Calls throw what the files
/// do.
class SoundLoad {
public:
    /// The first step: opens the files and measures them.
    SoundLoad(Media& media, const MediaLimits& limits);

    /// The form that its length and settings ask for.
    SoundForm wantedForm() const { return wantedForm_; }
    /// The room that it needs in this form.
    std::size_t bytesAs(SoundForm form) const;

    /// Reads at most a page of samples or a block of a file. True once nothing is left. Every call gives the same form.
    bool step(SoundForm form);
    /// Hands the samples to the media, and corrects its count of bytes.
    void finish();

private:
    void openSource(const Files& files);
    bool readSamples();
    bool readFiles();
    void layOutPages();

    Media& media_;
    bool refusesDamage_;
    std::unique_ptr<Media::Loaded> loaded_ = std::make_unique<Media::Loaded>();
    SoundForm wantedForm_ = SoundForm::Whole;
    Frames framesRead_ = 0;
    std::size_t filesRead_ = 0;
};

} // namespace cuestack
