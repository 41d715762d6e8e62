import type { Listing } from "../listing";

export const listing: Listing = {
  title: "HDF5 reads",
  reads: {
    what: "HDF5 files",
    formats: "of any size, also NWB, NeXus, AnnData, netCDF-4, MATLAB 7.3 and Keras",
  },
  samples: [
    {
      question: "The same look-up is far slower in a bigger file",
      detail: "An HDF5 file with the name heap of a million subjects",
      isCase: true,
      files: ["subjects.h5.gz"],
    },
  ],
};
