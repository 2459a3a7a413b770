"""Rule-based conversions between UD, AMR, UMR and the Surface Realisation structures."""
