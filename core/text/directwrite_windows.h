// The part of DirectWrite that catalog_windows.c calls. Microsoft's own header is for C++ alone.
//
// A COM object starts with a pointer to its table of methods, and the first three of those are IUnknown's.
// Methods that are not called only keep their places here. spec/c/system_fonts_test.c compares the places
// with those in mingw-w64's header.
#pragma once

#include <windows.h>

typedef struct dw_object {
  const struct dw_object_methods {
    HRESULT(WINAPI *QueryInterface)(void *self, const GUID *id, void *result);
    ULONG(WINAPI *AddRef)(void *self);
    ULONG(WINAPI *Release)(void *self);
  } * methods;
} dw_object;

// IDWriteLocalizedStrings
typedef struct dw_strings {
  const struct dw_strings_methods {
    struct dw_object_methods object;
    UINT32(WINAPI *GetCount)(void *self);
    void *unused[4];
    HRESULT(WINAPI *GetString)(void *self, UINT32 index, WCHAR *text, UINT32 size);
  } * methods;
} dw_strings;

// IDWriteLocalFontFileLoader
typedef struct dw_local_loader {
  const struct dw_local_loader_methods {
    struct dw_object_methods object;
    void *unused[2];
    HRESULT(WINAPI *GetFilePathFromKey)
    (void *self, const void *key, UINT32 key_size, WCHAR *path, UINT32 size);
  } * methods;
} dw_local_loader;

// IDWriteFontFile
typedef struct dw_file {
  const struct dw_file_methods {
    struct dw_object_methods object;
    HRESULT(WINAPI *GetReferenceKey)(void *self, const void **key, UINT32 *size);
    HRESULT(WINAPI *GetLoader)(void *self, dw_object **loader);
  } * methods;
} dw_file;

// IDWriteFontFace
typedef struct dw_face {
  const struct dw_face_methods {
    struct dw_object_methods object;
    void *unused[1];
    HRESULT(WINAPI *GetFiles)(void *self, UINT32 *count, dw_file **files);
    UINT32(WINAPI *GetIndex)(void *self);
    void *unused2[6];
    HRESULT(WINAPI *TryGetFontTable)
    (void *self, UINT32 tag, const void **data, UINT32 *size, void **table, BOOL *exists);
    void(WINAPI *ReleaseFontTable)(void *self, void *table);
  } * methods;
} dw_face;

// IDWriteFont
typedef struct dw_font {
  const struct dw_font_methods {
    struct dw_object_methods object;
    void *unused[2];
    int(WINAPI *GetStretch)(void *self);
    void *unused2[3];
    HRESULT(WINAPI *GetInformationalStrings)(void *self, int id, dw_strings **strings, BOOL *exists);
    int(WINAPI *GetSimulations)(void *self);
    void *unused3[1];
    HRESULT(WINAPI *HasCharacter)(void *self, UINT32 character, BOOL *exists);
    HRESULT(WINAPI *CreateFontFace)(void *self, dw_face **face);
  } * methods;
} dw_font;

// IDWriteFontFamily
typedef struct dw_family {
  const struct dw_family_methods {
    struct dw_object_methods object;
    void *unused[1];
    UINT32(WINAPI *GetFontCount)(void *self);
    HRESULT(WINAPI *GetFont)(void *self, UINT32 index, dw_font **font);
    void *unused2[1];
    HRESULT(WINAPI *GetFirstMatchingFont)(void *self, int weight, int stretch, int style, dw_font **font);
  } * methods;
} dw_family;

// IDWriteFontCollection
typedef struct dw_collection {
  const struct dw_collection_methods {
    struct dw_object_methods object;
    UINT32(WINAPI *GetFontFamilyCount)(void *self);
    HRESULT(WINAPI *GetFontFamily)(void *self, UINT32 index, dw_family **family);
    HRESULT(WINAPI *FindFamilyName)(void *self, const WCHAR *name, UINT32 *index, BOOL *exists);
  } * methods;
} dw_collection;

// IDWriteTextAnalysisSource, which the caller implements.
typedef struct dw_source {
  const struct dw_source_methods {
    struct dw_object_methods object;
    HRESULT(WINAPI *GetTextAtPosition)(void *self, UINT32 position, const WCHAR **text, UINT32 *length);
    HRESULT(WINAPI *GetTextBeforePosition)(void *self, UINT32 position, const WCHAR **text, UINT32 *length);
    int(WINAPI *GetParagraphReadingDirection)(void *self);
    HRESULT(WINAPI *GetLocaleName)(void *self, UINT32 position, UINT32 *length, const WCHAR **name);
    HRESULT(WINAPI *GetNumberSubstitution)(void *self, UINT32 position, UINT32 *length, void **substitution);
  } * methods;
} dw_source;

// IDWriteFontFallback
typedef struct dw_fallback {
  const struct dw_fallback_methods {
    struct dw_object_methods object;
    HRESULT(WINAPI *MapCharacters)
    (void *self, dw_source *source, UINT32 position, UINT32 length, dw_collection *collection,
     const WCHAR *family, int weight, int style, int stretch, UINT32 *mapped_length, dw_font **font,
     float *scale);
  } * methods;
} dw_fallback;

// IDWriteFactory2, of Windows 8.1 and later.
typedef struct dw_factory {
  const struct dw_factory_methods {
    struct dw_object_methods object;
    HRESULT(WINAPI *GetSystemFontCollection)(void *self, dw_collection **collection, BOOL checks_for_updates);
    void *unused[22];
    HRESULT(WINAPI *GetSystemFontFallback)(void *self, dw_fallback **fallback);
  } * methods;
} dw_factory;

// DWriteCreateFactory
typedef HRESULT(WINAPI *dw_create_factory)(int type, const GUID *id, dw_factory **factory);

enum {
  DW_SHARED_FACTORY = 0,
  DW_UPRIGHT = 0,
  DW_LEFT_TO_RIGHT = 0,
  DW_NORMAL_STRETCH = 5,
  DW_WIN32_FAMILY_NAMES = 11
};

// clang-format off
static const GUID DW_FACTORY_ID = {0x0439fc60, 0xca44, 0x4994, {0x8d, 0xee, 0x3a, 0x9a, 0xf7, 0xb7, 0x32, 0xec}};
static const GUID DW_LOCAL_LOADER_ID = {0xb2d9f3ec, 0xc9fe, 0x4a11, {0xa2, 0xec, 0xd8, 0x62, 0x08, 0xf7, 0xc0, 0xa2}};
static const GUID DW_SOURCE_ID = {0x688e1a58, 0x5094, 0x47c8, {0xad, 0xc8, 0xfb, 0xce, 0xa6, 0x0a, 0xe9, 0x2b}};
static const GUID DW_OBJECT_ID = {0, 0, 0, {0xc0, 0, 0, 0, 0, 0, 0, 0x46}};
// clang-format on
