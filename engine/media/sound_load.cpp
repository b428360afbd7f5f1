#include "engine/media/sound_load.h"

#include <algorithm>

namespace cuestack {
namespace {

std::size_t pageCountOf(const AudioInfo& info) {
    return static_cast<std::size_t>((info.frames + pageFrames - 1) / pageFrames);
}

} // namespace

SoundLoad::SoundLoad(Media& media, const MediaLimits& limits) : media_(media) {
    const Media::Recipe& recipe = media.recipe;
    const SourceOptions options{limits.refuseDamaged, &media.queues->isClosing, media.queues->files};
    media.stamps.clear();
    for (const std::filesystem::path& file : recipe.files) media.stamps.push_back(options.files->stampOf(file));
    if (recipe.chunks.empty()) {
        loaded_->source = std::make_unique<SoundFileSource>(recipe.files.front(), options);
    } else {
        Join join = openJoin(recipe.files, recipe.chunks, options);
        loaded_->source = std::move(join.source);
        loaded_->chunks = std::move(join.chunks);
    }
    loaded_->source->measure();
    loaded_->info = loaded_->source->info();
    wantedForm_ = formOf(sizeOf(loaded_->info), recipe.stream, limits);
}

std::size_t SoundLoad::bytesAs(SoundForm form) const {
    const AudioInfo& info = loaded_->info;
    if (form == SoundForm::Whole) return restingBytes(sizeOf(info), form);
    return pageCountOf(info) * sizeof(Page) + decodedBytes(sizeOf(info), 2 * pageFrames);
}

bool SoundLoad::step(SoundForm form) {
    if (form == SoundForm::Whole) return readSamples();
    layOutPages();
    return true;
}

bool SoundLoad::readSamples() {
    AudioInfo& info = loaded_->info;
    if (!loaded_->whole) loaded_->whole.emplace(info, info.frames, SampleBuffer::Use::WholeSound);
    const Frames read = loaded_->whole->fill(framesRead_, *loaded_->source, framesRead_,
                                             std::min(pageFrames, info.frames - framesRead_));
    framesRead_ += read;
    if (read > 0 && framesRead_ < info.frames) return false;
    if (framesRead_ == 0) throw AudioFileError("it holds no audio");
    // Damage in the middle leaves a file shorter than its last frame says.
    info.frames = framesRead_;
    loaded_->source.reset();
    return true;
}

void SoundLoad::layOutPages() {
    loaded_->source->close();
    loaded_->pages = std::vector<Page>(pageCountOf(loaded_->info));
    for (Page& page : loaded_->pages) page.media = &media_;
}

void SoundLoad::finish() {
    if (!loaded_->whole)
        media_.account(static_cast<std::ptrdiff_t>(loaded_->pages.size() * sizeof(Page) - media_.bytes));
    media_.knownRateHz = loaded_->info.rateHz;
    media_.knownFrames = loaded_->info.frames;
    media_.loaded = std::move(loaded_);
    media_.presence.settle(Media::State::Ready);
}

} // namespace cuestack
