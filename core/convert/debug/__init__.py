"""Why a conversion came out as it did, for the UMR rules and the deep rules alike."""
