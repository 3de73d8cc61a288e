#include "base/file_format.h"

// Text formats are known by a word within this many bytes of the start.
enum { ANYWHERE = -1, SEARCHED_BYTES = 512 };

typedef struct format {
  int offset;
  const char *mark;
  size_t mark_size;
  const char *name;
  const char *advice; // or NULL for the usual one
} format;

#define MARK(text) text, sizeof(text) - 1

#define USE_AN_ATLAS "export its frames as an atlas, from Aseprite or TexturePacker"
#define USE_THE_HOOK "save it as PNG, or have the game supply it through its image hook"
#define USE_A_FONT "export it as TrueType or OpenType"
#define USE_THE_SOURCE "use the file that it was made from"
#define USE_JSON "export the atlas as JSON"

static const format formats[] = {
    {0, MARK("\x89PNG"), "a PNG image", NULL},
    {0, MARK("\xff\xd8\xff"), "a JPEG image", NULL},
    {8, MARK("WEBP"), "a WebP image", NULL},
    {0, MARK("GIF8"), "a GIF image", "save it as PNG, or " USE_AN_ATLAS},
    {0, MARK("II*\0"), "a TIFF image", NULL},
    {0, MARK("MM\0*"), "a TIFF image", NULL},
    {0, MARK("8BPS"), "a Photoshop document (PSD)", NULL},
    {0, MARK("gimp xcf"), "a GIMP document (XCF)", NULL},
    {0, MARK("PDN3"), "a Paint.NET document (PDN)", NULL},
    {0, MARK("\0\xffKA"), "an Affinity document", NULL},
    {38, MARK("application/x-krita"), "a Krita document (KRA)", NULL},
    {38, MARK("image/openraster"), "an OpenRaster document (ORA)", NULL},
    {4, MARK("\xe0\xa5"), "an Aseprite document", "export it as a sprite sheet, with JSON data"},
    {0, MARK("DDS "), "a DDS texture", USE_THE_HOOK},
    {0, MARK("\xabKTX 11"), "a KTX texture", USE_THE_HOOK},
    {0, MARK("\xabKTX 20"), "a KTX2 texture", USE_THE_HOOK},
    {0, MARK("PVR\3"), "a PVR texture", USE_THE_HOOK},
    {0, MARK("\x13\xab\xa1\x5c"), "an ASTC texture", USE_THE_HOOK},
    {0, MARK("sB\x13\0"), "a Basis Universal texture", USE_THE_HOOK},
    {0, MARK("BLP2"), "a Blizzard texture (BLP)", USE_THE_HOOK},
    {0, MARK("VTF\0"), "a Valve texture (VTF)", USE_THE_HOOK},
    {0, MARK("RIVE"), "a Rive animation", USE_AN_ATLAS},
    {4, MARK("ftypavi"), "an AVIF image", NULL},
    {4, MARK("ftyphei"), "a HEIC image", NULL},
    {4, MARK("ftypmif1"), "a HEIF image", NULL},
    {4, MARK("ftyp"), "an MP4 video", USE_AN_ATLAS},
    {0, MARK("\x1a\x45\xdf\xa3"), "a WebM or Matroska video", USE_AN_ATLAS},
    {0, MARK("\xff\x0a"), "a JPEG XL image", NULL},
    {4, MARK("JXL "), "a JPEG XL image", NULL},
    {4, MARK("jP  "), "a JPEG 2000 image", NULL},
    {0, MARK("\xff\x4f\xff\x51"), "a JPEG 2000 image", NULL},
    {0, MARK("\x0a\5\1"), "a PCX image", NULL},
    {0, MARK("\1\xda"), "an SGI image", NULL},
    {0, MARK("/* XPM */"), "an XPM image", NULL},
    {40, MARK(" EMF"), "a Windows metafile (EMF)", NULL},
    {0, MARK("\xd7\xcd\xc6\x9a"), "a Windows metafile (WMF)", NULL},
    {0, MARK("qoif"), "a QOI image", NULL},
    {0, MARK("\x76\x2f\x31\x01"), "an OpenEXR image", NULL},
    {0, MARK("#?RADIANCE"), "a Radiance HDR image", NULL},
    {0, MARK("icns"), "an Apple icon (ICNS)", NULL},
    {0, MARK("\0\0\1\0"), "a Windows icon (ICO)", NULL},
    {0, MARK("%PDF"), "a PDF or Illustrator document", NULL},
    {0, MARK("%!PS-AdobeFont"), "a Type 1 font", NULL},
    {6, MARK("%!PS-AdobeFont"), "a Type 1 font", NULL},
    {0, MARK("%!PS"), "a PostScript document (EPS)", NULL},
    {0, MARK("\x1f\x8b"), "compressed with gzip, as an SVGZ file is", "unpack it first"},
    {0, MARK("PK\3\4"), "a zip archive", "unpack it first"},
    {0, MARK("version https://git-lfs"), "a Git LFS pointer", "fetch the real file with `git lfs pull`"},
    {0, MARK("\0\1\0\0\0"), "a TrueType font", NULL},
    {0, MARK("OTTO"), "an OpenType font", NULL},
    {0, MARK("ttcf"), "a collection of fonts", NULL},
    {0, MARK("wOFF"), "a WOFF font", NULL},
    {0, MARK("wOF2"), "a WOFF2 font", NULL},
    {34, MARK("LP"), "an Embedded OpenType font (EOT)", NULL},
    {0, MARK("STARTFONT"), "a BDF font", NULL},
    {0, MARK("\1fcp"), "a PCF font", NULL},
    {0, MARK("BMF\3"), "a BMFont in its binary form", "export it as text or XML"},
    {0, MARK("\x72\xb5\x4a\x86"), "a console font (PSF)", NULL},
    {0, MARK("\x36\x04"), "a console font (PSF)", NULL},
    {0, MARK("PFR0"), "a Portable Font Resource (PFR)", NULL},
    {6, MARK("%!FontType1"), "a Type 1 font", NULL},
    {0, MARK("StartFontMetrics"), "the metrics of a Type 1 font (AFM)", NULL},
    {0, MARK("SplineFontDB"), "a FontForge document (SFD)", USE_A_FONT},
    {0, MARK("XNB"), "a compiled XNA or MonoGame asset (XNB)", USE_THE_SOURCE},
    {0, MARK("%YAML"), "a Unity asset", USE_THE_SOURCE},
    {0, MARK("[gd_resource"), "a Godot resource", USE_THE_SOURCE},
    {0, MARK("GST2"), "a compiled Godot texture", USE_THE_SOURCE},
    {0, MARK("\xc1\x83\x2a\x9e"), "an Unreal asset", USE_THE_SOURCE},
    {0, MARK("MZ"), "a Windows program or FON font", NULL},
    {0, MARK("BM"), "a BMP image", NULL},
    {0, MARK("P3\n"), "a Netpbm image", NULL},
    {0, MARK("P4\n"), "a Netpbm image", NULL},
    {0, MARK("P5\n"), "a Netpbm image", NULL},
    {0, MARK("P6\n"), "a Netpbm image", NULL},
    {ANYWHERE, MARK("<TextureAtlas"), "an XML atlas", USE_JSON},
    {ANYWHERE, MARK("<plist"), "a property list, such as a Cocos2d atlas", USE_JSON},
    {ANYWHERE, MARK("\nsize:"), "a libGDX or Spine atlas", USE_JSON},
    {ANYWHERE, MARK("<XnaContent"), "an XNA or MonoGame sprite font", USE_THE_SOURCE},
    {ANYWHERE, MARK(".appVersion"), "a Glyphs document", USE_A_FONT},
    {ANYWHERE, MARK("\"xadvance\""), "a BMFont in JSON", "export it as text or XML"},
    {ANYWHERE, MARK("\"lineHeight\""), "a BMFont in JSON", "export it as text or XML"},
    {ANYWHERE, MARK("<vector"), "an Android vector drawable", "convert it to SVG"},
    {ANYWHERE, MARK("<html"), "a web page (HTML)", "download the file itself"},
    {ANYWHERE, MARK("<svg"), "an SVG file", NULL},
    {ANYWHERE, MARK("info face="), "a BMFont", NULL},
};

static bool has_mark_at(const char *file, size_t size, size_t offset, const format *kind) {
  return offset + kind->mark_size <= size && memcmp(file + offset, kind->mark, kind->mark_size) == 0;
}

static bool is_of(const char *file, size_t size, const format *kind) {
  if (kind->offset != ANYWHERE) return has_mark_at(file, size, (size_t)kind->offset, kind);
  for (size_t offset = 0; offset < SEARCHED_BYTES; offset++)
    if (has_mark_at(file, size, offset, kind)) return true;
  return false;
}

static bool starts_as_opentype(const char *file, size_t size) {
  if (size < 4) return false;
  return memcmp(file, "\0\1\0\0", 4) == 0 || memcmp(file, "OTTO", 4) == 0 || memcmp(file, "ttcf", 4) == 0;
}

bool lun_refuse_format(const void *file, size_t size, lun_file_use use, lun_error *error) {
  bool is_image = use == LUN_USE_AS_IMAGE;
  const char *known = is_image ? "PNG, JPEG, WebP, TGA or SVG" : "TrueType, OpenType, WOFF, WOFF2 or BMFont";
  const char *role = is_image ? "an image" : "a font";
  if (!size) return LUN_FAIL(error, "the file is empty");
  if (!is_image && starts_as_opentype(file, size))
    return LUN_FAIL(error, "it is a TrueType or OpenType font that is damaged or cut short");
  for (const format *kind = formats; kind < formats + LUN_COUNT(formats); kind++) {
    if (!is_of(file, size, kind)) continue;
    if (kind->advice) return LUN_FAIL(error, "it is %s; %s", kind->name, kind->advice);
    return LUN_FAIL(error, "it is %s, which Lunette cannot use as %s; use a %s file", kind->name, role,
                    known);
  }
  return LUN_FAIL(error, "it is damaged, or not a %s file", known);
}

bool lun_looks_like_xml(const void *file, size_t size) {
  static const char SKIPPED[] = " \t\r\n\xef\xbb\xbf\xfe\xff"; // with the zero that ends it, for UTF-16
  const char *bytes = file;
  size_t at = 0;
  while (at < size && memchr(SKIPPED, bytes[at], sizeof SKIPPED)) at++;
  return at < size && bytes[at] == '<';
}
