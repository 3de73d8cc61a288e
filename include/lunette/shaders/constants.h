// Numbers that the C code and the shaders must agree on. Both include this file.
#ifndef LUNETTE_SHADER_CONSTANTS
#define LUNETTE_SHADER_CONSTANTS

// A quad's `shape`: its kind, then flags, then its page and picture.
#define LUN_QUAD_NONE 0U
#define LUN_QUAD_BOX 1U     // params: border width, and a gradient's direction or centre and radius
#define LUN_QUAD_GLYPH 2U   // its size is kept, and only its view's origin is snapped
#define LUN_QUAD_IMAGE 3U   // params: the part of `texels` that it shows, 0 to 1 being all of it
#define LUN_QUAD_SHADOW 4U  // the rect is the box that casts it. params: x, y, sigma, spread
#define LUN_QUAD_SEGMENT 5U // params: its two ends
#define LUN_QUAD_LAYER 6U   // stands for the quads up to the matching LUN_QUAD_LAYER_END
#define LUN_QUAD_LAYER_END 7U
#define LUN_QUAD_HOST_TEXTURE 8U // an image that a pipeline of the game's draws. params: its parameters
// A quad that the next one extends: see core/paint/display_list.h. A LUN_BLENDS_* is added to this kind.
#define LUN_QUAD_EXTENDED 10U
#define LUN_QUAD_SURFACE 14U // a layer that is drawn in its view's own space, and shown with effects
#define LUN_QUAD_GLASS 15U   // shows what lies behind it, blurred
#define LUN_QUAD_KIND 15U

#define LUN_QUAD_GRADIENT 16U     // box
#define LUN_QUAD_RADIAL 32U       // a box's gradient, or an image's fill
#define LUN_QUAD_NEAREST 64U      // image
#define LUN_QUAD_REPEAT 128U      // image
#define LUN_QUAD_MIRROR 256U      // image
#define LUN_QUAD_BORDERED 512U    // image: `border_color` lies beyond it
#define LUN_QUAD_OUTLINE 16U      // glyph: the green of its texels lacks what the letter itself covers
#define LUN_QUAD_HAS_PREVIOUS 16U // segment
#define LUN_QUAD_HAS_NEXT 32U     // segment
#define LUN_QUAD_FLAGS 4080U
#define LUN_QUAD_START_SHIFT 10 // a radial fill starts this many quarter turns from the top
#define LUN_QUAD_PAGE_SHIFT 12
#define LUN_QUAD_PICTURE_SHIFT 20

// An extension's `flags`, above the kind of the quad that it extends.
#define LUN_EXTRA_TONED 16U        // its colours are filtered
#define LUN_EXTRA_CONIC 32U        // its gradient
#define LUN_EXTRA_SIDES 64U        // box: `rect` has the width of its border on each side
#define LUN_EXTRA_INSET 128U       // shadow
#define LUN_EXTRA_MASKED 256U      // surface: by its gradient, or else its texels
#define LUN_EXTRA_RAMP 512U        // glyph: a gradient over `rect` colours it
#define LUN_EXTRA_RADIAL 1024U     // that gradient
#define LUN_EXTRA_ON_SURFACE 2048U // glass: it is the first thing on its own view's surface
#define LUN_EXTRA_TILTED 2048U     // surface
#define LUN_EXTRA_BLEND_SHIFT 12   // of a surface
#define LUN_EXTRA_PAGE_SHIFT 16    // of a glyph's ramp

// Pictures from this one on are the game's own textures.
#define LUN_FIRST_HOST_PICTURE 1024U

// How such a texture differs from Lunette's, which are sRGB-encoded with premultiplied alpha.
#define LUN_PICTURE_LINEAR 1U
#define LUN_PICTURE_STRAIGHT 2U
#define LUN_PICTURE_OPAQUE 4U
#define LUN_PICTURE_BOTTOM_UP 8U
#define LUN_PICTURE_NUMBER_SHIFT 4 // a draw's uniforms hold each picture's number above those flags
#define LUN_PICTURES_A_DRAW 8U

// A node's `bits`. The upper half is its opacity, or a clip's insets at the left and the top.
#define LUN_NODE_MATRIX 1U
#define LUN_NODE_CLIP 2U
#define LUN_NODE_ROUNDED 4U
#define LUN_NODE_LAYER 8U
#define LUN_NODE_SURFACE 16U // a layer at which the walk ends
#define LUN_NODE_GLASS 32U
#define LUN_NODE_BLURS 64U
#define LUN_NODE_OVAL 128U    // a clip whose parent node holds the heights of its corners
#define LUN_NODE_LEFT_SHIFT 8 // whole pixels
#define LUN_NODE_TOP_SHIFT 20
#define LUN_NODE_LARGEST_INSET 4095U

// Radii are in these parts of a pixel.
#define LUN_SUBPIXELS 8

// What a variant of the shaders can draw, besides plain boxes.
#define LUN_DRAWS_ROUNDED 1U  // corners and borders
#define LUN_DRAWS_TEXTURES 2U // glyphs and simple images from the atlas
#define LUN_DRAWS_ALL 7U
#define LUN_DRAWS_PICTURES 8U // with LUN_DRAWS_ALL: more than one picture

// What only screens with effects pay for. With one of these, a LUN_BLENDS_* takes the place of LUN_DRAWS_ALL.
#define LUN_DRAWS_EFFECTS 64U    // all that LUN_DRAWS_ALL does, extended quads and oval clips
#define LUN_DRAWS_COMPOSITE 128U // one surface or glass
#define LUN_DRAWS_FILTER 192U    // no quad, but one texture into another: tinted, halved or blurred
#define LUN_DRAWS_JOB 192U

// The first four are in the order of the `blend` property.
#define LUN_BLENDS_NORMAL 0U
#define LUN_BLENDS_ADD 1U
#define LUN_BLENDS_MULTIPLY 2U
#define LUN_BLENDS_SCREEN 3U
#define LUN_BLENDS_UNDER 4U // completes a multiply where the target is not opaque
#define LUN_BLENDS 7U

// What a texture of the frame's shows beyond its edges, and for glass what becomes of its clear parts.
#define LUN_EDGE_CLEAR 0U
#define LUN_EDGE_MIRROR 1U
#define LUN_EDGE_OPAQUE_ONLY 2U // mirrored, and shown only where it is opaque

// A draw's `options`.
#define LUN_OPTION_SMOOTH 1U // its target will be resampled, so no edge is moved to a whole pixel of it
#define LUN_OPTION_WARP 2U   // a filter that reads its texture in perspective

// A program is a variant, and one of these for what it writes.
#define LUN_WRITES_SRGB 0U
#define LUN_WRITES_LINEAR 16U
#define LUN_WRITES_HDR10 32U
#define LUN_WRITES_LAYER 48U
#define LUN_WRITES 48U

#endif
