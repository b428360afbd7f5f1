"""Mends a copy of RtAudio 5.2 for the Windows runtime, which only plays, and only through WASAPI."""

import re
from pathlib import Path

from commands import Failure, write_if_changed

# A pattern, what replaces it, and how often it must match.
Mend = tuple[str, str, int]

# C++ streams would bring in the whole of the locales.
HEADER_MENDS: list[Mend] = [
    (r"#include <(iostream|sstream)>|std::cerr <<[^;]*;|std::ostringstream errorStream_;", "", 4),
]

SOURCE_MENDS: list[Mend] = [
    (r"#include <iostream>", "", 1),
    (r'std::cerr << (\'\\n\' << errorText_|"\\nRtAudio: no compiled)[^;]*;', ";", 2),
    (r'errorStream_\.str\(""\);(?= // clear)', "", 1),

    # Its resampler is Media Foundation's, without which the DLL would not load, and Windows' N editions lack that.
    # The engine converts to the device's rate. For a rate that RtAudio does not list, WASAPI itself does.
    (r"class WasapiResampler\n.*?\n};", """struct WasapiResampler {
  WasapiResampler( bool, unsigned bits, unsigned channels, unsigned, unsigned ) : frameBytes( bits / 8 * channels ) {}
  void Convert( char* out, const char* in, unsigned frames, unsigned& made, int = -1 ) {
    memcpy( out, in, ( made = frames ) * frameBytes );
  }
  unsigned frameBytes;
};""", 1),
    (r"// init renderResampler", """renderFormat->nSamplesPerSec = stream_.sampleRate;
    renderFormat->nAvgBytesPerSec = stream_.sampleRate * renderFormat->nBlockAlign;""", 1),

    # IAudioClient3 is a stub under Wine. Either way it asked for the shortest buffer, whatever the caller's wish.
    (r"renderAudioClient->QueryInterface\( __uuidof\( IAudioClient3 \)[^;]*;", "", 1),
    (r"(renderAudioClient->Initialize\( AUDCLNT_SHAREMODE_SHARED,\s*AUDCLNT_STREAMFLAGS_EVENTCALLBACK),\s*0,",
     r"""\1 | AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM | AUDCLNT_STREAMFLAGS_SRC_DEFAULT_QUALITY,
         2 * 10000000LL * stream_.bufferSize / stream_.sampleRate + 1,""", 1),
    # The device may grant a longer one, which getStreamLatency now gives.
    (r"outBufferSize \*= stream_\.nDeviceChannels\[OUTPUT\];", r"stream_.latency[OUTPUT] = outBufferSize; \g<0>", 1),

    # It kept a second buffer as long as the device's. Now a block is only asked for once the device has room for it.
    (r"// stream process loop\n[^\n]*\n", r"""\g<0>
    if ( SUCCEEDED( renderAudioClient->GetBufferSize( &bufferFrameCount ) ) &&
         SUCCEEDED( renderAudioClient->GetCurrentPadding( &numFramesPadding ) ) &&
         bufferFrameCount - numFramesPadding < stream_.bufferSize ) {
      WaitForSingleObject( renderEvent, 100 );
      continue;
    }
""", 1),
    (r"bufferFrameCount -= numFramesPadding;", "bufferFrameCount = stream_.bufferSize;", 1),

    # Reporting a lost device made its thread wait for itself, for ever. The engine notices that no sound is taken.
    (r"if \( !errorText\.empty\(\) \)\s*{\s*errorText_ = errorText;\s*error\( errorType \);\s*}"
     r"\s*// update stream state\s*stream_\.state = STREAM_STOPPED;", "", 1),
    # These were freed without having been set, if a device went while it was being listed.
    (r"(PROPVARIANT \w+NameProp);", r"\1 = {};", 2),
]


def mend(source: Path) -> None:
    """Writes the copy to the source's folder `mended`."""
    for name, mends in (("RtAudio.h", HEADER_MENDS), ("RtAudio.cpp", SOURCE_MENDS)):
        text = (source / name).read_text("utf-8")
        for pattern, replacement, expected in mends:
            text, count = re.subn(pattern, replacement, text, flags=re.S)
            if count != expected:
                raise Failure(f"{source / name} is not as in RtAudio 5.2: {pattern} matches {count} times")
        write_if_changed(source / "mended" / name, text)
